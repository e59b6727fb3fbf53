/** Colours come from DSH's theme, so that the panel follows it into the dark. */
export const STYLES = `
.stalegreen {
  --line: 1px solid var(--dsw-alias-border-l2);
  box-sizing: border-box; width: 100%; max-width: 1160px; margin: 0 auto; padding: 20px 24px 32px;
  display: grid; gap: 16px; align-content: start;
  font-size: 13px; line-height: 20px; color: var(--dsw-alias-label-primary); overflow-wrap: anywhere;

  & :is(h2, p, ul, dl, dd, fieldset) { margin: 0; padding: 0; }
  & :is(p, dt) { color: var(--dsw-alias-label-secondary); }
  & :is(small, footer) { display: block; font-size: 12px; color: var(--dsw-alias-label-tertiary); }
  & .facts span { display: inline-block; white-space: pre-wrap; }
  & .facts span:not(:last-child)::after { content: ' · '; }
  & code { font-family: var(--ds-font-family-code, monospace); }
  & .good { --tone: var(--dsw-alias-state-success-primary); }
  & .warn { --tone: var(--dsw-alias-state-warn-primary); }
  & :is(.bad, [role=alert]) { --tone: var(--dsw-alias-state-error-primary); }
  & :is(.good, .warn, .bad, [role=alert]) { color: color-mix(in srgb, var(--tone) 70%, var(--dsw-alias-label-primary)); }
  & :is(.badge, [role=alert]) { background: color-mix(in srgb, var(--tone) 13%, transparent); border-radius: 6px; }
  & p[role=alert] { padding: 8px 12px; }
  & .badge { font-size: 12px; font-weight: 500; }
  & .label { text-align: center; }

  & header { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 12px 32px; }
  & header > div { flex: 1 1 320px; }
  & header p { margin-top: 8px; }
  & dl { display: grid; grid-template-columns: repeat(3, 72px); text-align: center; }
  & dl small { grid-column: 1 / -1; }
  & dd { font-size: 22px; line-height: 28px; font-weight: 600; }

  & fieldset { display: inline-flex; border: 0; border-radius: 9px; padding: 2px; background: var(--dsw-alias-interactive-bg-hover); }
  & button { border: 0; border-radius: 7px; padding: 4px 16px; font: inherit; background: none; color: var(--dsw-alias-label-secondary); cursor: pointer; }
  & button[aria-pressed=true] { background: var(--dsw-alias-bg-base); color: var(--dsw-alias-label-primary); box-shadow: 0 0 0 1px var(--dsw-alias-border-l2); }
  & button:disabled { opacity: 0.4; cursor: not-allowed; }

  & .columns { display: flex; flex-wrap: wrap; gap: 16px; align-items: start; }
  & .columns > section { flex: 3 1 440px; }
  & .stack { flex: 2 1 320px; display: grid; gap: 16px; }
  & section { border: var(--line); border-radius: 12px; }
  & .heading { display: flex; justify-content: space-between; align-items: center; height: 44px; padding: 0 10px 0 14px; }
  & .heading button { padding: 1px 10px; font-size: 12px; }
  & h2 { font-size: 14px; font-weight: 600; }
  & :is(li, p.empty, footer) { padding: 9px 14px; border-top: var(--line); }
  & li { display: grid; grid-template-columns: 72px minmax(0, 1fr); gap: 12px; align-items: start; }
}`;
