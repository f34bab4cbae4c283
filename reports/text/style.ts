export type Paint = (text: string) => string;

export type Style = Readonly<Record<'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan', Paint>>;

/** Paints text that has been made printable. Without colour, every paint leaves it as it is. */
export function styleOf(hasColour: boolean): Style {
  const paint = (on: number, off: number): Paint => {
    return (text) => (hasColour && text ? `\x1b[${on}m${text}\x1b[${off}m` : text);
  };
  return {
    bold: paint(1, 22),
    dim: paint(2, 22),
    red: paint(31, 39),
    green: paint(32, 39),
    yellow: paint(33, 39),
    cyan: paint(36, 39),
  };
}
