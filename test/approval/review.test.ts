import { expect, it, vi } from 'vitest';
import { record, weigh } from '../../src/approval/engine.js';
import { makePolicy, OBJECTION, PASS, STAND_IN, startReviewer } from './support.js';

const KEY = 'open-sesame-1234';

async function reviewedBy(reply, settings = {}) {
  const server = await startReviewer(reply);
  const policy = makePolicy({ reviewer: { ...server.settings, ...settings } });
  vi.stubEnv('REVIEWER', KEY);
  return { ...policy, ...server };
}

it.each([
  ['openai', '/v1/chat/completions', { authorization: `Bearer ${KEY}` }],
  ['anthropic', '/v1/messages', { 'x-api-key': KEY }],
])('makes one plain call to an %s endpoint', async (api, url, headers) => {
  const { ask, requests } = await reviewedBy(PASS, { api, keyVariable: 'REVIEWER' });
  const ruling = await ask('npm install', { userMessage: () => 'Set the project up.' });
  expect(ruling).toEqual({ decision: 'allow', by: 'reviewer', reason: 'routine', tokens: { input: 120, output: 30 } });
  expect(requests).toMatchObject([{ url, headers, body: { model: 'scripted' } }]);
  expect(requests[0].body).not.toHaveProperty('tools');
  expect(JSON.parse(requests[0].body.messages.at(-1).content)).toEqual({
    action: { tool: 'Tool', text: 'npm install', runs: ['npm install'], leavesSandbox: false, readsSecrets: false },
    userMessage: 'Set the project up.',
  });
});

it.each([
  ['a fenced pass', `\`\`\`json\n${JSON.stringify(PASS)}\n\`\`\``],
  ['a high risk that the user asked for', { ...PASS, risk: 'high', authorized: true }],
])('approves on %s', async (_, reply) => {
  expect(await (await reviewedBy(reply)).verdict('make', { userMessage: () => 'Run make.' })).toBe('allow by reviewer');
});

it.each([
  ['a denial', OBJECTION, 'nobody asked for this'],
  ['a high risk', { ...PASS, risk: 'high' }, 'high risk'],
  ['leave found in no message', { ...PASS, risk: 'high', authorized: true }, 'high risk'],
  ['a text for a flag', { ...PASS, risk: 'high', authorized: 'false' }, 'unusable'],
  ['no risk', { verdict: 'pass', reason: 'fine' }, 'unusable'],
  ['a pass quoted in prose', `I would not say ${JSON.stringify(PASS)}`, 'not JSON'],
  ['null', 'null', 'unusable'],
  ['a web page', (response) => response.end('<html>'), 'not JSON'],
  ['an error', (response) => response.writeHead(500).end(), 'status 500'],
  ['a redirect', (response) => response.writeHead(307, { location: '/moved' }).end(), 'status 307'],
  ['a reply that never ends', (response) => response.write('{'), 'no answer within 1 s'],
])('hands %s to the person, with the reason', async (_, reply, reason) => {
  const { ask, requests } = await reviewedBy(reply, { timeoutSeconds: reason.includes('within') ? 1 : 30 });
  expect(await ask('make')).toMatchObject({ decision: 'ask', by: 'reviewer', reason: expect.stringContaining(reason) });
  expect(requests.length).toBeLessThan(2);
});

it('names a missing key and a server that is down', async () => {
  expect((await (await reviewedBy(PASS, { keyVariable: 'UNSET' })).ask('make')).reason).toContain('UNSET is not set');
  const { ask, close } = await reviewedBy(PASS);
  close();
  expect((await ask('make')).reason).toContain('ECONNREFUSED');
});

it('removes secrets from what it sends, but not a command that stands among them', async () => {
  const { ask, requests } = await reviewedBy(PASS, { keyVariable: 'REVIEWER' });
  await ask(`deploy --password hunter22 ${KEY} --token "$(make mischief)"`, { userMessage: () => 'API_KEY=swordfish' });
  const sent = JSON.stringify(requests[0].body);
  expect(sent).not.toMatch(new RegExp(`hunter22|swordfish|${KEY}`));
  expect(sent).toContain('make mischief');
});

it.each([
  `deploy ${KEY}`,
  `deploy ${'-v '.repeat(22)}${KEY}`,
  `curl ${'-v '.repeat(18)}https://me:open-sesame-again@x.test`,
  'TOKEN=open-door; curl -H "X-Session: $TOKEN" x.test',
  'export DB_PASSWORD="open-door"; sh -c "migrate $DB_PASSWORD"',
  'mysql -u root -popen-door',
  'sshpass -p open-door ssh host',
  'docker login -u me -p open-door',
  'echo open-door | docker login --password-stdin',
  'aws configure set aws_secret_access_key open-door',
  { kind: 'other', input: { text: 'A=1\nKEY=open-door' } },
])('keeps the secret of %j from the reviewer and the timeline', async (action) => {
  const { ask, request, requests } = await reviewedBy(PASS, { keyVariable: 'REVIEWER' });
  await ask(action);
  const { finding } = weigh(request(action), { settingsMaps: [] });
  expect(JSON.stringify([requests[0].body, record(request(action), finding, 0)])).not.toContain('open-');
});

it('matches a signature that was redacted in another environment', async () => {
  const { ask, rule, request } = await reviewedBy(OBJECTION, { keyVariable: 'REVIEWER' });
  rule('allow', 'signature', record(request(`deploy ${KEY}`), await ask(`deploy ${KEY}`), 0).signature);
  vi.stubEnv('REVIEWER', 'another-sesame');
  expect((await ask(`deploy ${KEY}`)).by).toBe('allowlist');
  expect((await ask('deploy another-sesame')).by).toBe('reviewer');
});

it('is not asked about what is settled, reserved for the person, or too long to send whole', async () => {
  const { ask, rule, requests } = await reviewedBy(PASS);
  rule('allow', 'prefix', 'npm');
  rule('deny', 'prefix', 'git push');
  const commands = ['ls', 'npm ci', 'git push', STAND_IN, 'stalegreen install', '$X', `make ${'x'.repeat(20_000)}`];
  const rulings = await Promise.all(commands.map((command) => ask(command)));
  expect(rulings.map(({ decision }) => decision)).toEqual(['allow', 'allow', 'ask', 'deny', 'ask', 'ask', 'ask']);
  expect(requests).toEqual([]);
});

it('keeps a suggestion only if it covers the command', async () => {
  const { ask } = await reviewedBy({ ...PASS, suggestion: 'npm install' });
  expect((await ask('npm install left-pad')).suggestion).toBe('npm install');
  expect((await ask('make')).suggestion).toBeUndefined();
});
