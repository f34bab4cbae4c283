import { oneLine } from '../../reports/text/printable.ts';

/** Text from a log. Control and direction characters are shown as escapes, so that it cannot pass for other text. */
export function Text({ children = '' }: { children: string | undefined }) {
  return <bdi>{oneLine(children)}</bdi>;
}
