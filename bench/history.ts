// How fast `stalegreen history` reads, and in how much memory:  tsx bench/history.ts [megabytes]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { claudeTranscript, codexTranscript, TURNS_PER_TRANSCRIPT } from './history-transcripts.js';

const MEGABYTE = 1e6;
const GOAL = { megabytesPerSecond: 100, peakMegabytes: 200 };
const CLI = fileURLToPath(new URL('../bin/stalegreen.cjs', import.meta.url));
const REPORT_USAGE = 'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))';

const megabytes = Number(process.argv[2] ?? 1000);
const home = mkdtempSync(join(tmpdir(), 'stalegreen-bench-'));
try {
  const { bytes, transcripts } = generate();
  console.log(`${transcripts} transcripts, ${Math.round(bytes / MEGABYTE)} MB`);
  const met = [['history'], ['history', '--json'], ['stats']].map((args) => measure(args, bytes, transcripts));
  process.exitCode = met.every(Boolean) ? 0 : 1;
} finally {
  rmSync(home, { recursive: true });
}

function generate(): { bytes: number; transcripts: number } {
  let bytes = 0;
  let transcripts = 0;
  for (; bytes < megabytes * MEGABYTE; transcripts += 1) {
    const [path, text] =
      transcripts % 2 === 0
        ? [`.claude/projects/shop/${transcripts}.jsonl`, claudeTranscript(transcripts)]
        : [`.codex/sessions/2026/03/01/rollout-${transcripts}.jsonl`, codexTranscript(transcripts)];
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
    bytes += Buffer.byteLength(text);
  }
  return { bytes, transcripts };
}

function measure(args: string[], bytes: number, transcripts: number): boolean {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', `data:text/javascript,${REPORT_USAGE}`, CLI, ...args],
    { env: { HOME: home }, encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY },
  );
  const seconds = (performance.now() - started) / 1000;
  const claims = args.includes('--json') ? JSON.parse(stdout).length : Number(/(\d+) claims/.exec(stdout)?.[1]);
  if (status !== 0 || claims !== transcripts * TURNS_PER_TRANSCRIPT)
    throw new Error(`found ${claims} claims: ${stderr}`);

  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr) as NodeJS.ResourceUsage;
  const rate = bytes / MEGABYTE / seconds;
  const peak = (maxRSS * 1024) / MEGABYTE;
  const perCpuSecond = bytes / (userCPUTime + systemCPUTime);
  console.log(
    `${args.join(' ').padEnd(15)} ${rate.toFixed(0)} MB/s (${perCpuSecond.toFixed(0)} per CPU second), peak ${peak.toFixed(0)} MB`,
  );
  return rate >= GOAL.megabytesPerSecond && peak < GOAL.peakMegabytes;
}
