import type { Cause } from '../../reports/explain/types.ts';
import { Chips } from '../ui/chips.tsx';
import { Code } from '../ui/code.tsx';
import { Text } from '../ui/text.tsx';

type Reason = Omit<Cause, 'fields'> & Partial<Pick<Cause, 'fields'>>;

const fieldText = ({ path, value }: Cause['fields'][number]) =>
  value === undefined ? `${path} is unset` : `${path}: ${JSON.stringify(value)}`;

/** What a plugin objects to, with the offending fields where they are known. */
export function Causes({ causes }: { causes: readonly Reason[] }) {
  return (
    <dl class="causes">
      {causes.map(({ summary, detail, expression, fields = [] }, n) => (
        <div key={n}>
          <dt>
            <Text>{summary}</Text>
          </dt>
          <dd>
            <Text>{detail}</Text>
            {expression && <Code text={expression} />}
            {fields.length > 0 && <Chips items={fields.map(fieldText)} />}
          </dd>
        </div>
      ))}
    </dl>
  );
}
