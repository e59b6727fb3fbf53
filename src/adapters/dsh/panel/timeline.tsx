import { type ReactNode, useState } from 'react';
import { DECISIONS, type Entry } from '../../../approval/types.js';
import { ago, Card, Row, type Tone } from './parts.js';
import { useWords } from './words.js';

const TONES: Record<Entry['decision'], Tone> = { allow: 'good', ask: 'warn', deny: 'bad' };

export function Timeline({ entries }: { entries: Entry[] }): ReactNode {
  const t = useWords();
  const [wanted, setWanted] = useState<Entry['decision']>();
  const filter = (
    <fieldset aria-label={t('filter')}>
      {[undefined, ...DECISIONS].map((choice) => (
        <button key={choice ?? ''} type="button" aria-pressed={choice === wanted} onClick={() => setWanted(choice)}>
          {t(choice ? `decision.${choice}` : 'filter.all')}
        </button>
      ))}
    </fieldset>
  );
  const shown = entries.filter(({ decision }) => !wanted || decision === wanted);
  return (
    <Card name="timeline" controls={filter}>
      {shown.map((entry) => (
        <Decision key={entry.id} entry={entry} />
      ))}
    </Card>
  );
}

function Decision({ entry }: { entry: Entry }): ReactNode {
  const t = useWords();
  const { id, at, agent, decision, by, reason, rule, person, learned, suggestion, milliseconds, tokens } = entry;
  const facts = [
    ago(t, at),
    agent,
    entry.leavesSandbox && t('leavesSandbox'),
    `${milliseconds} ms`,
    tokens && t('tokens', { ...tokens }),
    rule,
    learned && t('learned', { rule: learned }),
    id,
  ];
  return (
    <Row
      badge={t(`decision.${decision}`)}
      caption={t(`by.${by}`)}
      tone={TONES[decision]}
      title={entry.signature}
      facts={facts}
    >
      <p>{reason}</p>
      {person && <p className={person === 'approved' ? 'good' : 'bad'}>{t(`person.${person}`)}</p>}
      {suggestion && <p>{t('suggestion', { prefix: suggestion, id })}</p>}
    </Row>
  );
}
