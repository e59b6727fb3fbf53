/** The panel's bundle in the runtime folder: CommonJS, with React left to the page. */
export const PANEL_BUNDLE = 'dsh-panel.cjs';

/** The script that DSH's page loads for the plugin row whose `name` is `row`. */
export function clientScript(row: string, bundle: string): string {
  return `window.__ModuleLoader__.load({ id: ${JSON.stringify(row)}, factory(require) {
const module = {};
${bundle}
return module.exports;
} });
`;
}

/** What a package's manifest needs for DSH to serve its client.js. */
export const CLIENT_MANIFEST = {
  exports: { './client': './client.js' },
  dsh: { client: { platform: 'web' } },
};
