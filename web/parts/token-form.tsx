import { useEffect, useRef } from 'preact/hooks';
import { signIn } from '../data/token.ts';

export function TokenForm({ label, onDone }: { label: string; onDone?: () => void }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  function onSubmit(event: Event): void {
    event.preventDefault();
    signIn(input.current?.value.trim());
    onDone?.();
  }
  return (
    <form class="token" onSubmit={onSubmit}>
      <label class="field">
        <span>{label}</span>
        <input ref={input} type="password" autoComplete="off" pattern="\s*[!-~]+\s*" required />
      </label>
      <button type="submit" class="primary">
        Sign in
      </button>
    </form>
  );
}
