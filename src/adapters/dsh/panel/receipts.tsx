import type { ReactNode } from 'react';
import type { ReceiptRow } from './api.js';
import { ago, Card, Row, type Tone } from './parts.js';
import { useWords } from './words.js';

const FILES_NAMED = 3;
const TONES = { fresh: 'good', stale: 'warn', unknown: 'warn', failed: 'bad' } satisfies Record<string, Tone>;

export function Receipts({ receipts }: { receipts: ReceiptRow[] }): ReactNode {
  return (
    <Card name="receipts">
      {receipts.map((receipt) => (
        <Run key={receipt.id} receipt={receipt} />
      ))}
    </Card>
  );
}

function Run({ receipt: { id, at, command, folder, result, counts, freshness } }: { receipt: ReceiptRow }): ReactNode {
  const t = useWords();
  const state = stateOf(result, freshness);
  const changed = freshness?.changed ?? [];
  const files = changed.slice(0, FILES_NAMED).join(', ');
  const more = changed.length > FILES_NAMED ? ` (+${changed.length - FILES_NAMED})` : '';
  return (
    <Row
      badge={t(`run.${state}`)}
      tone={TONES[state]}
      title={command}
      facts={[counts ?? result, folder, ago(t, at), id]}
    >
      {files && <p>{t('changed', { files: files + more })}</p>}
    </Row>
  );
}

/** Green is kept for a pass that is known to hold. */
function stateOf(result: string, freshness: ReceiptRow['freshness']): keyof typeof TONES {
  if (result === 'failed') return 'failed';
  if (result !== 'passed' || !freshness) return 'unknown';
  return freshness.fresh ? 'fresh' : 'stale';
}
