import { useLayoutEffect, useState } from 'preact/hooks';

const KEY = 'kube-whatif theme';

/** The page follows the system until the reader says otherwise. */
export function ThemeButton() {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const [chosen, setChosen] = useState(localStorage.getItem(KEY) ?? '');
  const other = (chosen || system) === 'dark' ? 'light' : 'dark';
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = chosen;
    localStorage.setItem(KEY, chosen);
  }, [chosen]);
  return (
    <button type="button" class="quiet" onClick={() => setChosen(other === system ? '' : other)}>
      {other === 'dark' ? 'Dark' : 'Light'}
      <span class="unseen"> theme</span>
    </button>
  );
}
