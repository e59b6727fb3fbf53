import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sourcingCommand } from '../src/install/hook-command.js';
import { quote } from '../src/shell/quote.js';

export const CLI = fileURLToPath(new URL('../bin/stalegreen.cjs', import.meta.url));
const FILES_PER_FOLDER = 50;

/** A scratch home with stalegreen installed for Claude Code, and a committed project of a given size. */
export class World {
  readonly root: string = realpathSync(mkdtempSync(join(tmpdir(), 'stalegreen-bench-')));
  readonly home: string = join(this.root, '.stalegreen');
  readonly project: string = join(this.root, 'project');
  #calls = 0;

  constructor(files: number) {
    this.write('Makefile', '.PHONY: test\ntest:\n\t@echo "2 passed"\n');
    for (let index = 0; index < files; index += 1) {
      this.write(`src/${Math.floor(index / FILES_PER_FOLDER)}/${index}.js`, `export const value = ${index};\n`);
    }
    this.shell(
      'git init -q && git add -A && git -c user.name=Dev -c user.email=dev@example.com -c gc.auto=0 commit -qm start',
    );
    this.cli('install', '--claude');
    this.hook('prompt', {});
  }

  write(name: string, content: string): void {
    mkdirSync(dirname(join(this.project, name)), { recursive: true });
    writeFileSync(join(this.project, name), content);
  }

  exec(program: string, args: string[], input?: string): string {
    const env = { HOME: this.root, TMPDIR: this.root, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
    const stdio: ['ignore' | 'pipe', 'pipe', 'pipe'] = [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'];
    const { stdout, stderr } = spawnSync(program, args, { cwd: this.project, env, input, stdio, encoding: 'utf8' });
    return stdout + stderr;
  }

  startNode = (): string => this.exec(process.execPath, ['-e', '0']);

  cli(...args: string[]): string {
    return this.exec(process.execPath, [CLI, ...args]);
  }

  shell(command: string): string {
    return this.exec('bash', ['-c', command]);
  }

  withPrelude(command: string): string {
    return this.shell(`. ${quote(this.home)}/runtime/prelude.sh; ${command}`);
  }

  hook(name: string, fields: object): string {
    const payload = { session_id: 'bench', prompt_id: 'turn', cwd: this.project, ...fields };
    return this.exec('sh', ['-c', sourcingCommand(quote(this.home), 'claude', name)], JSON.stringify(payload));
  }

  /** The steps of one shell call, to be taken in order. */
  call(command: string): Record<'before' | 'run' | 'after', () => string> {
    this.#calls += 1;
    const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: `call_${this.#calls}` };
    return {
      before: () => this.hook('before-shell', { hook_event_name: 'PreToolUse', ...call }),
      run: () => this.withPrelude(command),
      after: () => this.hook('after-shell', { hook_event_name: 'PostToolUse', ...call, tool_response: { stdout: '' } }),
    };
  }

  /** A whole call. Returns what the last hook said. */
  play(command: string): string {
    const { before, run, after } = this.call(command);
    before();
    run();
    return after();
  }

  stop(message: string): string {
    return this.hook('stop', { hook_event_name: 'Stop', last_assistant_message: message });
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true });
  }
}

export function inWorld<Result>(files: number, use: (world: World) => Result): Result {
  const world = new World(files);
  try {
    return use(world);
  } finally {
    world.remove();
  }
}
