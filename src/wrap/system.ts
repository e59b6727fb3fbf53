/** For the standard tools that the recorder needs, whatever PATH the command set for its runner. */
export function systemEnvironment(): NodeJS.ProcessEnv {
  return { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` };
}
