import type { FieldChange } from '../../../reports/explain/types.ts';
import { Code } from '../../ui/code.tsx';

export function Changes({ changes }: { changes: readonly FieldChange[] }) {
  const lines = changes.map(
    ({ op, path, value }) => `${op} ${path}${value === undefined ? '' : `: ${JSON.stringify(value)}`}`,
  );
  return lines.length > 0 ? <Code text={lines.join('\n')} /> : null;
}
