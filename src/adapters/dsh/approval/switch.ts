import { type LoadedSettings, loadApprovalSettings } from '../../../approval/settings.js';
import { MODES, type Mode } from '../../../approval/types.js';

/** The user's settings, with a mode that may be lowered for as long as this process lives. */
export class ModeSwitch {
  private ceiling?: Mode;

  constructor(private readonly home: string) {}

  /** Read afresh, so that `approve mode` needs no restart. Undefined while the user's config has approvals off. */
  load(): LoadedSettings | undefined {
    const { settings, problems } = loadApprovalSettings(this.home);
    return settings.mode === 'off'
      ? undefined
      : { settings: { ...settings, mode: this.limit(settings.mode) }, problems };
  }

  limit(configured: Mode): Mode {
    return this.ceiling && isAbove(configured, this.ceiling) ? this.ceiling : configured;
  }

  /** An agent's command can reach the port that this is called from, so it never goes above the config. */
  set(wanted: unknown): void {
    const mode = MODES.find((known) => known === wanted);
    if (!mode) throw new Error(`"mode" must be one of ${MODES.join(', ')}`);
    const configured = loadApprovalSettings(this.home).settings.mode;
    if (isAbove(mode, configured))
      throw new Error(`your config sets the mode to ${configured}; \`stalegreen approve mode ${mode}\` raises it`);
    this.ceiling = mode === configured ? undefined : mode;
  }
}

function isAbove(mode: Mode, other: Mode): boolean {
  return MODES.indexOf(mode) > MODES.indexOf(other);
}
