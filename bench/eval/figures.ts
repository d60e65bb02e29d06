/** To one decimal place; null when there are no items. */
export function percent<Item>(items: readonly Item[], holds: (item: Item) => unknown) {
  return items.length === 0 ? null : round((100 * items.filter(holds).length) / items.length, 1);
}

export function mean(values: readonly number[], places: number) {
  return values.length === 0
    ? null
    : round(values.reduce((sum, value) => sum + value, 0) / values.length, places);
}

/** The mean of the accuracy on each label that occurs. */
export function balancedAccuracy(results: readonly { truth: boolean; guess: boolean }[]) {
  const recalls = [true, false].flatMap((label) => {
    const labelled = results.filter(({ truth }) => truth === label);
    return percent(labelled, ({ guess }) => guess === label) ?? [];
  });
  return mean(recalls, 1);
}

export function byGroup<Item, Figures>(
  items: readonly Item[],
  groupOf: (item: Item) => string,
  figuresOf: (members: Item[], group: string) => Figures,
) {
  const groups = [...new Set(items.map(groupOf))];
  const membersOf = (group: string) => items.filter((item) => groupOf(item) === group);
  return Object.fromEntries(groups.map((group) => [group, figuresOf(membersOf(group), group)]));
}

function round(value: number, places: number) {
  return Number(value.toFixed(places));
}
