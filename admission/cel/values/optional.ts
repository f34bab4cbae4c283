import { equals } from './equality.ts';
import { Box, type Value } from './value.ts';

export class Optional extends Box {
  static readonly NONE = new Optional(undefined);

  readonly value: Value | undefined;

  constructor(value: Value | undefined) {
    super();
    this.value = value;
  }

  static of(value: Value | undefined): Optional {
    return value === undefined ? Optional.NONE : new Optional(value);
  }

  get typeName(): string {
    return 'optional_type';
  }

  equals({ value }: Optional): boolean {
    return this.value === undefined || value === undefined ? this.value === value : equals(this.value, value);
  }
}
