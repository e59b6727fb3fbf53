import type { ReactNode } from 'react';
import { DECISIONS, MODES, type Mode } from '../../../approval/types.js';
import { PRESET, type Status } from './api.js';
import { useWords } from './words.js';

interface ModesProps {
  status: Status;
  /** The conversation's permission preset. */
  preset?: string;
  onChoose(mode: Mode): void;
}

export function Modes({ status, preset = PRESET, onChoose }: ModesProps): ReactNode {
  const t = useWords();
  const { mode, configuredMode, decisions } = status;
  const isLowered = mode !== configuredMode;
  return (
    <header>
      <div>
        <fieldset aria-label={t('mode')}>
          {MODES.map((choice, rank) => {
            const isTooHigh = rank > MODES.indexOf(configuredMode);
            return (
              <button
                key={choice}
                type="button"
                aria-pressed={choice === mode}
                disabled={isTooHigh}
                title={isTooHigh ? t('mode.raise', { mode: choice }) : undefined}
                onClick={() => onChoose(choice)}
              >
                {t(`mode.${choice}`)}
              </button>
            );
          })}
        </fieldset>
        <p>
          {t(isLowered && mode === 'off' ? 'effect.paused' : `effect.${mode}`)} {isLowered && t('mode.lowered')}
        </p>
        {mode !== 'off' && preset !== PRESET && <p className="warn">{t('otherPreset')}</p>}
      </div>
      <dl>
        {DECISIONS.map((decision) => (
          <div key={decision}>
            <dd>{decisions[decision]}</dd>
            <dt>{t(`decision.${decision}`)}</dt>
          </div>
        ))}
        <small>{t('lastDay')}</small>
      </dl>
    </header>
  );
}
