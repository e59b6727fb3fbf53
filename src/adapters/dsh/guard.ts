import { logFault } from '../../receipts/faults.js';

/** Every listener's own work goes through this, because a listener that throws fails DSH's call or turn. */
export async function guarded<Result>(
  home: string,
  where: string,
  action: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await action();
  } catch (error) {
    logFault(home, `dsh ${where}`, error);
    return undefined;
  }
}
