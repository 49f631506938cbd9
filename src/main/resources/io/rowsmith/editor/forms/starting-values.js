/** A new step, with the column that it was added to filled in wherever its options take one. */
export function startingStep(transform, column) {
  const step = { type: transform.name };
  const wanted = transform.options.find(({ name }) => name === 'columns' || name === 'required')
    ?? transform.options.find(({ name, required }) => name === 'target' && required);
  return column && wanted ? { ...step, [wanted.name]: column } : step;
}
