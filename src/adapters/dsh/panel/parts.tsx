import type { ReactNode } from 'react';
import { formatDuration } from '../../../text/duration.js';
import { type Translate, useWords } from './words.js';

export type Tone = 'good' | 'warn' | 'bad';

interface CardProps {
  name: 'timeline' | 'receipts' | 'rules';
  controls?: ReactNode;
  children: ReactNode[];
}

interface RowProps {
  badge: string;
  caption?: string;
  tone: Tone;
  title: string;
  /** Small print, of which the absent parts are left out. */
  facts: (string | false | undefined)[];
  children?: ReactNode;
}

export function Card({ name, controls, children }: CardProps): ReactNode {
  const t = useWords();
  return (
    <section aria-label={t(name)}>
      <div className="heading">
        <h2>{t(name)}</h2>
        {controls}
      </div>
      {children.length > 0 ? <ul>{children}</ul> : <p className="empty">{t(`${name}.empty`)}</p>}
      <footer>{t(`${name}.hint`)}</footer>
    </section>
  );
}

export function Row({ badge, caption, tone, title, facts, children }: RowProps): ReactNode {
  return (
    <li>
      <div className="label">
        <div className={`badge ${tone}`}>{badge}</div>
        {caption && <small>{caption}</small>}
      </div>
      <div>
        <code>{title}</code>
        {children}
        <small className="facts">{facts.map((fact) => fact && <span key={fact}>{fact}</span>)}</small>
      </div>
    </li>
  );
}

export function ago(t: Translate, time: number): string {
  return t('ago', { age: formatDuration(Date.now() - time) });
}
