import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { claudeTranscript, codexTranscript, TURNS_PER_TRANSCRIPT } from './history-transcripts.js';
import { expectText, type Row } from './measure.js';
import { CLI, inWorld, type World } from './world.js';

const MEGABYTE = 1e6;
const MEGABYTES = 1000;
const REPORT_MEMORY = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';

export function history(): Row[] {
  return inWorld(1, (world) => {
    const { bytes, transcripts } = generate(world.root);
    // Else the disk would still be writing them while they are read.
    world.shell('sync');
    const claims = new RegExp(`\\b${transcripts * TURNS_PER_TRANSCRIPT} claims`);
    return ['history', 'stats'].flatMap((command) => measure(world, command, bytes, claims));
  });
}

function generate(home: string): { bytes: number; transcripts: number } {
  let bytes = 0;
  let transcripts = 0;
  for (; bytes < MEGABYTES * MEGABYTE; transcripts += 1) {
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

function measure(world: World, command: string, bytes: number, claims: RegExp): Row[] {
  const started = performance.now();
  const output = world.exec(process.execPath, ['--import', `data:text/javascript,${REPORT_MEMORY}`, CLI, command]);
  const seconds = (performance.now() - started) / 1000;
  expectText(output, claims);
  const peak = (Number(/peak (\d+)/.exec(output)?.[1]) * 1024) / MEGABYTE;
  return [
    {
      what: `\`${command}\` on 1 GB of transcripts`,
      ratio: (seconds * 100 * MEGABYTE) / bytes,
      unit: 's per 100 MB',
      goal: 1,
    },
    { what: 'its memory', ratio: peak, unit: 'MB', goal: 200 },
  ];
}
