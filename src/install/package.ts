import { fileURLToPath } from 'node:url';

/** The package's folder. This file is two levels below it both as source and once bundled into dist/cli/. */
export const packageRoot: string = fileURLToPath(new URL('../..', import.meta.url));
