import { type ChildProcess, spawn } from 'node:child_process';

export interface Invocation {
  argv: string[];
  env: NodeJS.ProcessEnv;
  /** Open descriptors above 2 that the runner inherits. */
  descriptors: number[];
}

export interface Exit {
  /** As a shell reports it: 128 plus the signal's number, 127 for a missing program. */
  status: number;
  signal?: NodeJS.Signals;
  /** Why the program could not be started. */
  error?: Error;
  /** Someone told it to stop, so its status says nothing about the code. */
  interrupted: boolean;
}

const STOPPING_SIGNALS: NodeJS.Signals[] = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM'];
const FORWARDED_SIGNALS: NodeJS.Signals[] = [...STOPPING_SIGNALS, 'SIGUSR1', 'SIGUSR2', 'SIGALRM'];
/** A runner that ends sooner is spared the cost of a sentinel. */
const SENTINEL_DELAY = 40;
const SENTINEL_PATIENCE = 50;

/** Runs the program in our process group, where the terminal's and the agent's signals reach it as usual. */
export async function launch({ argv, env, descriptors }: Invocation, stdout = 1, stderr = 2): Promise<Exit> {
  const [program = '', ...args] = argv;
  const stdio: (number | 'ignore')[] = [0, stdout, stderr];
  for (const descriptor of descriptors) {
    while (stdio.length < descriptor) stdio.push('ignore');
    stdio.push(descriptor);
  }
  let runner: ChildProcess;
  const guard = guardSignals(() => runner);
  try {
    const [code, signal] = await new Promise<[number | null, NodeJS.Signals | null]>((resolve, reject) => {
      runner = spawn(program, args, { env, stdio });
      runner.on('error', reject).on('exit', (...ending) => resolve(ending));
    });
    if (!signal) return { status: code ?? 1, interrupted: guard.wasAskedToStop() };
    const { constants } = await import('node:os');
    const interrupted = guard.wasAskedToStop() || signal === 'SIGKILL' || STOPPING_SIGNALS.includes(signal);
    return { status: 128 + constants.signals[signal], signal, interrupted };
  } catch (cause) {
    const error = cause as NodeJS.ErrnoException;
    return { status: error.code === 'ENOENT' ? 127 : 126, error, interrupted: false };
  } finally {
    guard.release();
  }
}

/** Ends this process as the runner ended. */
export function exitLike({ status, signal }: Exit): never {
  if (signal) {
    // Dropping a signal's last listener restores its default action, also where Node had changed that.
    if (signal !== 'SIGKILL') process.on(signal, () => {}).removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
  process.exit(status);
}

/**
 * Passes on each signal that was meant for the runner but reached only us. Node cannot see whom a signal was sent to,
 * so a sentinel waits in our process group: if it dies too, the group was signalled and the runner has its own copy.
 * Should we be killed outright, the sentinel's pipe to us closes and it kills the runner.
 */
function guardSignals(runner: () => ChildProcess): { wasAskedToStop(): boolean; release(): void } {
  let sentinel: ChildProcess | undefined;
  let wasAskedToStop = false;

  const timer = setTimeout(() => {
    // It blocks on a write: a terminal driver that sees a process read its input takes the command for interactive.
    const script = `trap '' PIPE; while printf %9999s >&0; do :; done; kill -KILL ${runner().pid}`;
    sentinel = spawn('/bin/sh', ['-c', script], { env: {}, stdio: ['pipe', 'ignore', 'ignore'] });
    // Replaced only after a pause, as its death and our copy of the signal can be noticed in either order.
    sentinel.on('error', () => {}).on('exit', () => timer.refresh());
  }, SENTINEL_DELAY);

  for (const signal of FORWARDED_SIGNALS) {
    process.on(signal, () => {
      wasAskedToStop ||= STOPPING_SIGNALS.includes(signal);
      const witness = sentinel;
      setTimeout(() => witness?.signalCode === signal || runner().kill(signal), witness ? SENTINEL_PATIENCE : 0);
    });
  }
  return {
    wasAskedToStop: () => wasAskedToStop,
    release() {
      clearTimeout(timer);
      sentinel?.removeAllListeners('exit').kill('SIGKILL');
    },
  };
}
