import { DEFAULT_WIDTH } from '../text/layout.ts';
import { paragraph } from '../text/paragraph.ts';
import type { BlindSpot } from '../types.ts';

/** A paragraph of comments, for a shell script or YAML. */
export const note = (text: string, lead = ''): string[] =>
  paragraph(text, DEFAULT_WIDTH - 2, lead).map((line) => `# ${line}`);

export const warnings = (spots: readonly BlindSpot[]): string[] => spots.flatMap(({ text }) => note(text, '! '));
