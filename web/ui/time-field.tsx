import { setParams, useParams } from '../data/route.ts';
import { useField } from './use-field.ts';

/** An instant in UTC that is kept in the URL. */
export function TimeField({ label, param }: { label: string; param: string }) {
  const onChange = ({ currentTarget: { valueAsNumber } }: { currentTarget: HTMLInputElement }) =>
    setParams({ [param]: valueAsNumber >= 0 ? new Date(valueAsNumber).toISOString().replace('.000', '') : undefined });
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="datetime-local"
        step="1"
        max="2200-01-01T00:00"
        ref={useField(useParams()[param]?.slice(0, 19))}
        onChange={onChange}
      />
    </label>
  );
}
