type Area = 'localStorage' | 'sessionStorage';

/** A sandboxed page, such as a pipeline's preview of the HTML file, may not touch storage. The page works without. */
function areaOf(area: Area): Storage | undefined {
  try {
    return window[area];
  } catch {
    return undefined;
  }
}

export const stored = (area: Area, name: string) => ({
  get: () => areaOf(area)?.getItem(`kube-whatif ${name}`) ?? undefined,
  set: (value: string | undefined) =>
    value ? areaOf(area)?.setItem(`kube-whatif ${name}`, value) : areaOf(area)?.removeItem(`kube-whatif ${name}`),
});
