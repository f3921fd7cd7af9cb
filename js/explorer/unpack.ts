// Undoes `packed` of cardwidgets/widgets/explorer_data.py.

import type { SearchData } from "./search";

type Arrays = "events" | "numbers" | "parents" | "edges";
/** A message brings bytes, and a saved page has them in base 64. */
type Bytes = DataView<ArrayBuffer> | string;

export interface PackedSearch extends Omit<SearchData, Arrays> {
  arrays: Record<Arrays, [width: number, packed: Bytes]>;
}

export async function unpack(packed: Bytes, width: number): Promise<ArrayBuffer> {
  const bytes =
    typeof packed === "string"
      ? Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))
      : packed;
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(stream).arrayBuffer());
  const items = new Uint8Array(planes.length);
  for (let offset = 0, from = 0; offset < width; offset++) {
    for (let to = offset; to < items.length; to += width) items[to] = planes[from++]!;
  }
  return items.buffer;
}

export async function unpackSearch({ arrays, ...rest }: PackedSearch): Promise<SearchData> {
  const array = (key: Arrays): Promise<ArrayBuffer> => unpack(arrays[key][1], arrays[key][0]);
  return {
    ...rest,
    events: new Int32Array(await array("events")),
    numbers: new Float64Array(await array("numbers")),
    parents: new Int32Array(await array("parents")),
    edges: new Int32Array(await array("edges")),
  };
}
