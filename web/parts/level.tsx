import type { Level as Name } from '../../reports/types.ts';

/** A Pod Security level, with a gauge of how strict it is. */
export function Level({ of, version }: { of: Name | 'unknown'; version?: string }) {
  return (
    <span class={`level ${of}`}>
      {of}
      {version && version !== 'latest' && <span class="muted">:{version}</span>}
    </span>
  );
}
