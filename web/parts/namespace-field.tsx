import { setParams, useParams } from '../data/route.ts';
import { useField } from '../ui/use-field.ts';

/** Narrows a page to one namespace, once its name is entered. */
export function NamespaceField() {
  return (
    <label class="field">
      <span>Namespace</span>
      <input
        type="text"
        size={14}
        placeholder="All"
        spellcheck={false}
        ref={useField(useParams().namespace)}
        onChange={({ currentTarget }) => setParams({ namespace: currentTarget.value.trim(), cluster: undefined })}
      />
    </label>
  );
}
