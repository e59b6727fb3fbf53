import fs from 'node:fs';
import { expect, test } from 'vitest';
import { APPROVAL_SCHEMA } from '../../src/approval/settings.js';
import { DEFAULT_CONFIG } from '../../src/config/defaults.js';
import { CONFIG_SCHEMA } from '../../src/config/schema.js';

test('the published schema is the one that settings are checked against', async () => {
  const properties = structuredClone({ ...CONFIG_SCHEMA.properties, approval: APPROVAL_SCHEMA });
  for (const [key, value] of Object.entries(DEFAULT_CONFIG)) properties[key].default = value;
  const dialect = 'http://json-schema.org/draft-07/schema#';
  const schema = { $schema: dialect, title: 'stalegreen settings', ...CONFIG_SCHEMA, properties };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../config.schema.json');
});

test('the manual describes each key', () => {
  const page = fs.readFileSync(new URL('../../docs/configuration.md', import.meta.url), 'utf8');
  const keys = Object.keys(CONFIG_SCHEMA.properties).filter((key) => key !== '$schema');
  expect(keys.filter((key) => !page.includes(`| \`${key}\``))).toEqual([]);
});
