import { STRING } from '../check/types.ts';
import { func, type Library, SCANS } from './overload.ts';

export const jsonPatch: Library = [
  func('jsonpatch.escapeKey', [STRING], STRING, (key) => key.replaceAll('~', '~0').replaceAll('/', '~1'), SCANS),
];
