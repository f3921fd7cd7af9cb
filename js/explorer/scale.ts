// Numbers as words and as colours.

import type { Search } from "./search";

const DIGITS = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });

export function numeral(value: number): string {
  if (Number.isNaN(value)) return "";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  if (size >= 1e12 || (size > 0 && size < 1e-4)) return value.toExponential(2);
  return DIGITS.format(size >= 100 ? Math.round(value) : +value.toPrecision(3));
}

/** The range of one number over all time, so that a colour keeps its meaning as time moves. */
export class Scale {
  readonly name: string;
  least = Infinity;
  most = -Infinity;
  hasInfinity = false;
  /** For counts such as visits, of which a few nodes have nearly all. */
  readonly logarithmic: boolean;

  constructor(searches: Search[], name: string) {
    this.name = name;
    for (const search of searches) {
      search.eachNote(name, (_event, _node, value) => {
        this.hasInfinity ||= !Number.isFinite(value);
        if (!Number.isFinite(value)) return;
        this.least = Math.min(this.least, value);
        this.most = Math.max(this.most, value);
      });
    }
    this.logarithmic = this.least > 0 && this.least <= 1 && this.most >= 100;
  }

  /** From 0 for the least to 1 for the most. */
  share(value: number): number {
    const { least, most } = this;
    if (most === least) return 0;
    if (this.logarithmic) return Math.log(value / least) / Math.log(most / least);
    return (value - least) / (most - least);
  }
}
