import type { ReactNode } from 'react';
import { Modes } from './modes.js';
import { Receipts } from './receipts.js';
import { Rules } from './rules.js';
import { STYLES } from './styles.js';
import { Timeline } from './timeline.js';
import { type Call, useOverview } from './use-overview.js';

interface PanelProps {
  call: Call;
  cwd?: string;
  preset?: string;
}

export function Panel({ call, cwd, preset }: PanelProps): ReactNode {
  const { overview, error, setMode } = useOverview(call, cwd);
  const problems = [...(error ? [error] : []), ...(overview?.status.problems ?? [])];
  return (
    <div className="stalegreen">
      <style>{STYLES}</style>
      {problems.map((problem) => (
        <p key={problem} role="alert">
          {problem}
        </p>
      ))}
      {overview && (
        <>
          <Modes status={overview.status} preset={preset} onChoose={setMode} />
          <div className="columns">
            <Timeline entries={overview.timeline} />
            <div className="stack">
              <Receipts receipts={overview.receipts} />
              <Rules rules={overview.rules} />
            </div>
          </div>
        </>
      )}
    </div>
  );
}
