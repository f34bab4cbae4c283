import { statSync } from 'node:fs';

/** V8 checks little more than its version, and may crash on the bytecode of another build. So the name tells builds apart. */
export const bytecodeFile = (entry: string): string =>
  `${[entry, process.version, process.platform, process.arch, statSync(process.execPath).size].join('-')}.bytecode`;
