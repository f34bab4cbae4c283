import type { Check, Inspect } from '../check.ts';
import { named, offenders, plural, uses } from '../wording.ts';

const inspect: Inspect = ({ containers }) => {
  const found = offenders(containers, ({ ports }) =>
    ports?.filter(({ hostPort }) => hostPort).map(({ hostPort }) => String(hostPort)),
  );
  if (!found) return undefined;
  const { guilty, values } = found;
  return `${named('container', guilty)} ${uses(guilty)} ${plural('hostPort', values)} ${values.join(', ')}`;
};

/** A port on the node bypasses network policy. The server sorts the ports as text, so 10 comes before 9. */
export const hostPorts: Check = {
  id: 'hostPorts',
  level: 'baseline',
  reason: 'hostPort',
  revisions: [{ since: 0, inspect }],
};
