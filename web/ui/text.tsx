import { oneLine } from '../../reports/text/printable.ts';

const LONGEST_WHOLE = 40;

/**
 * Text from a log. Control and direction characters are shown as escapes, so that it cannot pass for other text.
 * A name is not broken at its hyphens, and an endless one is broken anywhere.
 */
export function Text({ children }: { children: string | undefined }) {
  if (!children) return null;
  const text = oneLine(children);
  const isEndless = text.split(' ').some((word) => word.length > LONGEST_WHOLE);
  return <bdi class={isEndless ? 'endless' : text.includes(' ') ? undefined : 'whole'}>{text}</bdi>;
}
