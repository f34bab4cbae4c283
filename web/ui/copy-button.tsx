import { useEffect, useState } from 'preact/hooks';

interface Props {
  text: string;
  /** What is copied, for a screen reader. */
  what: string;
  /** Shows that to everyone. */
  isNamed?: boolean;
}

/** Browsers have no clipboard API for a page on plain HTTP, other than on localhost. */
async function copy(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill, { once: true });
  if (!document.execCommand('copy')) throw new Error('refused');
}

export function CopyButton({ text, what, isNamed }: Props) {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);
  const onClick = () =>
    copy(text).then(
      () => setOutcome('Copied'),
      () => setOutcome('Could not copy'),
    );
  return (
    <button type="button" class="small" onClick={onClick} aria-live="polite">
      {outcome ?? 'Copy'}
      <span class={isNamed ? undefined : 'unseen'}> {what}</span>
    </button>
  );
}
