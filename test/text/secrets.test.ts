import { expect, test } from 'vitest';
import { redactSecrets } from '../../src/text/secrets.js';

test.each([
  ['env TOKEN=abc123 npm test', 'env TOKEN=*** npm test'],
  ['env GITHUB_TOKEN="a b" npm test', 'env GITHUB_TOKEN=*** npm test'],
  ["env 'DB_PASSWORD=two words' pytest", "env 'DB_PASSWORD=***' pytest"],
  ['env PGPASSWORD=x DB_PASS=y STRIPE_KEY=z make test', 'env PGPASSWORD=*** DB_PASS=*** STRIPE_KEY=*** make test'],
  ['env AWS_SECRET_ACCESS_KEY=a/b+c go test', 'env AWS_SECRET_ACCESS_KEY=*** go test'],
  ['pytest --db postgres://app:p@ss@db:5432/app', 'pytest --db postgres://app:***@db:5432/app'],
  ['pytest --api-key hunter2 --password=hunter2 -q', 'pytest --api-key *** --password=*** -q'],
  ['mvn test -Dsonar.token=abc', 'mvn test -Dsonar.token=***'],
  ["curl -H 'Authorization: Bearer abcdef.123'", "curl -H 'Authorization: Bearer ***'"],
  ['curl -u me:hunter2 example.com', 'curl -u me:*** example.com'],
  ['curl example.com/?a=1&access_token=abc&b=2', 'curl example.com/?a=1&access_token=***&b=2'],
  ['{"apiKey": "abc"}', '{"apiKey": ***}'],
  [`run ghp_${'a1B2'.repeat(9)}`, 'run ***'],
])('hides the secret in %s', (text, redacted) => {
  expect(redactSecrets(text)).toBe(redacted);
});

test.each([
  'env CI=1 NODE_ENV=test npm test',
  'jest --passWithNoTests=true src/token.test.ts',
  'pytest tests/test_auth.py::test_password -k token',
  'go test ./auth -run TestKey',
  'docker compose run --user 1000:1000 web pytest',
  'npm run test:auth -- --author=me',
  'pytest --base-url http://localhost:8080/a@b',
])('leaves %s alone', (text) => {
  expect(redactSecrets(text)).toBe(text);
});
