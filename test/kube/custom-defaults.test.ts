import { expect, test } from 'vitest';
import { applySchemaDefaults } from '../../kube/defaults/custom.ts';

test("a custom resource gets its schema's defaults, in lists and maps too, but not under an absent parent", () => {
  const colour = { properties: { colour: { default: 'grey' } } };
  const spec = {
    properties: {
      ...colour.properties,
      parts: { items: colour },
      byName: { additionalProperties: colour },
      absent: colour,
    },
  };
  const definition = { spec: { versions: [{ name: 'v1', schema: { openAPIV3Schema: { properties: { spec } } } }] } };
  const widget = {
    apiVersion: 'example.com/v1',
    spec: { colour: null, parts: [{}, { colour: 'red' }], byName: { a: {} } },
  };
  applySchemaDefaults(widget, definition);
  expect(widget.spec).toEqual({
    colour: 'grey',
    parts: [{ colour: 'grey' }, { colour: 'red' }],
    byName: { a: { colour: 'grey' } },
  });
});
