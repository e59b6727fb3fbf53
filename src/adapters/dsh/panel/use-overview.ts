import { useEffect, useState } from 'react';
import type { Mode } from '../../../approval/types.js';
import type { Overview, Status } from './api.js';

export type Call = (endpoint: string, payload: object) => Promise<unknown>;

interface Connection {
  overview?: Overview;
  error?: string;
  setMode(mode: Mode): void;
}

const PAUSE_MILLISECONDS = 3000;

/** Keeps asking for the overview while the panel is open, one request at a time. */
export function useOverview(call: Call, cwd: string | undefined): Connection {
  const [overview, setOverview] = useState<Overview>();
  const [error, setError] = useState<string>();

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isOpen = true;
    const refresh = async (): Promise<void> => {
      try {
        setOverview((await call('overview', { cwd })) as Overview);
        setError(undefined);
      } catch (cause) {
        setError((cause as Error).message);
      }
      if (isOpen) timer = setTimeout(refresh, PAUSE_MILLISECONDS);
    };
    void refresh();
    return () => {
      isOpen = false;
      clearTimeout(timer);
    };
  }, [call, cwd]);

  const setMode = (mode: Mode): void =>
    void call('set-mode', { cwd, mode }).then(
      (status) => setOverview((last) => last && { ...last, status: status as Status }),
      (cause: Error) => setError(cause.message),
    );
  return { overview, error, setMode };
}
