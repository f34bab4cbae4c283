import { useLayoutEffect, useRef } from 'preact/hooks';

/** The ref for an input that follows a value in the URL, but is left alone while someone is typing in it. */
export function useField(value = '') {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);
  return input;
}
