import { closest } from 'fastest-levenshtein';
import { InputError } from '../kube/input-error.ts';
import { getOwn, isObject } from '../kube/json.ts';
import { parseQuantity, type Quantity } from '../kube/quantity.ts';
import type { KubeObject } from '../kube/types.ts';

/**
 * A place in a plugin's configuration or a manifest. Each reader throws an InputError that names the place:
 * `new Field(config).get('limits').items()[0].get('qps').integer(1)` says `limits[0].qps must be ...`.
 */
export class Field {
  readonly value: unknown;
  readonly path: string;

  constructor(value: unknown, path = '') {
    this.value = value;
    this.path = path;
  }

  /** The field, or undefined when it is absent or null: `field.optional()?.string() ?? 'default'`. */
  optional(): Field | undefined {
    return this.value === undefined || this.value === null ? undefined : this;
  }

  /** A member of an object. An absent object has only absent members. */
  get(key: string): Field {
    return new Field(getOwn(this.#members(), key), this.path ? `${this.path}.${key}` : key);
  }

  entries(): [key: string, field: Field][] {
    return Object.keys(this.#members()).map((key) => [key, this.get(key)]);
  }

  /** Refuses any other member, so that a misspelling is not silently ignored. */
  only(...known: string[]): this {
    for (const [key, field] of this.entries()) {
      if (!known.includes(key)) field.fail(`is not a known field; did you mean ${closest(key, known)}?`);
    }
    return this;
  }

  /** The elements of a list. An absent list has none. */
  items(): Field[] {
    const list = this.value ?? [];
    if (!Array.isArray(list)) this.fail('must be a list');
    return list.map((item, index) => new Field(item, `${this.path}[${index}]`));
  }

  string(): string {
    return typeof this.value === 'string' ? this.value : this.fail('must be a string');
  }

  boolean(): boolean {
    return typeof this.value === 'boolean' ? this.value : this.fail('must be true or false');
  }

  integer(min = Number.NEGATIVE_INFINITY): number {
    if (typeof this.value !== 'number' || !Number.isInteger(this.value)) this.fail('must be a whole number');
    return this.value >= min ? this.value : this.fail(`must be at least ${min}`);
  }

  oneOf<const T extends string>(...allowed: T[]): T {
    const listed = allowed.map((word) => JSON.stringify(word)).join(', ');
    return allowed.find((word) => word === this.value) ?? this.fail(`must be one of ${listed}`);
  }

  /** A quantity that is not negative. */
  quantity(): Quantity {
    const problem = 'must be a quantity such as 500m, 2 or 1Gi';
    const { value } = this;
    if (typeof value !== 'string' && typeof value !== 'number') this.fail(problem);
    let quantity: Quantity;
    try {
      quantity = parseQuantity(value);
    } catch (error) {
      if (error instanceof InputError) this.fail(problem);
      throw error;
    }
    return quantity.nanos < 0n ? this.fail('must not be negative') : quantity;
  }

  /** `problem` completes a sentence that starts with the field's path. */
  fail(problem: string): never {
    throw new InputError(`${this.path || 'The configuration'} ${problem}${problem.endsWith('?') ? '' : '.'}`);
  }

  #members(): Readonly<Record<string, unknown>> {
    const members = this.value ?? {};
    return isObject(members) ? members : this.fail('must be an object');
  }
}

/** The top of a manifest, which may have these fields besides its type and metadata. */
export function rootOf(manifest: KubeObject, ...fields: string[]): Field {
  return new Field(manifest).only('apiVersion', 'kind', 'metadata', ...fields);
}
