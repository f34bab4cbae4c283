import { oneLine } from '../../reports/text/printable.ts';
import { setParams, useParams } from '../data/route.ts';

interface Props {
  label: string;
  param: string;
  options: readonly string[];
  /** What is chosen while the URL says nothing. */
  fallback?: string;
  /** The name of choosing none. */
  none?: string;
}

/** A menu that is kept in the URL. */
export function Choice({ label, param, options, fallback = '', none }: Props) {
  const value = useParams()[param] ?? '';
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={options.includes(value) ? value : fallback}
        onChange={({ currentTarget }) => setParams({ [param]: currentTarget.value })}
      >
        {none && <option value="">{none}</option>}
        {options.map((option) => (
          <option key={option} value={option}>
            {oneLine(option)}
          </option>
        ))}
      </select>
    </label>
  );
}
