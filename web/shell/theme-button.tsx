import { useLayoutEffect, useState } from 'preact/hooks';
import { stored } from '../data/storage.ts';

const kept = stored('localStorage', 'theme');

/** The page follows the system until the reader says otherwise. */
export function ThemeButton() {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const [chosen, setChosen] = useState(kept.get() ?? '');
  const other = (chosen || system) === 'dark' ? 'light' : 'dark';
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = chosen;
    kept.set(chosen);
  }, [chosen]);
  return (
    <button type="button" class="quiet" onClick={() => setChosen(other === system ? '' : other)}>
      {other === 'dark' ? 'Dark' : 'Light'}
      <span class="unseen"> theme</span>
    </button>
  );
}
