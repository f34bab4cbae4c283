export { printable } from '../reports/text/printable.ts';
