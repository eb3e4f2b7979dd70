// Measures and wraps text for a drawing, since SVG does neither.

const FAMILY = getComputedStyle(document.body).fontFamily;
// figures.css sets the same sizes and weights.
const STYLES = {
  node: { font: `600 14px ${FAMILY}`, height: 18 },
  relation: { font: `400 14px ${FAMILY}`, height: 18 },
  denial: { font: `700 14px ${FAMILY}`, height: 18 },
  note: { font: `400 12.5px ${FAMILY}`, height: 16 },
};

const ruler = document.createElement("canvas").getContext("2d");
const graphemes = new Intl.Segmenter();
const widthOf = (text) => ruler.measureText(text).width;

/** Wraps [style, text] pairs into a block of lines, each with its `y` from the block's top. */
export function wrap(paragraphs, room) {
  const block = { lines: [], width: 0, height: 0 };
  for (const [style, paragraph] of paragraphs) {
    const { font, height } = STYLES[style];
    ruler.font = font;
    for (const text of linesOf(paragraph, room)) {
      const width = Math.ceil(widthOf(text));
      block.lines.push({ style, text, width, y: block.height + height / 2 });
      block.width = Math.max(block.width, width);
      block.height += height;
    }
  }
  return block;
}

function* linesOf(paragraph, room) {
  let line = "";
  for (const word of paragraph.trim().split(/\s+/)) {
    if (line && widthOf(`${line} ${word}`) <= room) {
      line += ` ${word}`;
      continue;
    }
    if (line) yield line;
    const pieces = widthOf(word) <= room ? [word] : piecesOf(word, room);
    line = pieces.pop();
    yield* pieces;
  }
  yield line;
}

function piecesOf(word, room) {
  const pieces = [""];
  for (const { segment } of graphemes.segment(word)) {
    if (pieces.at(-1) && widthOf(pieces.at(-1) + segment) > room) pieces.push("");
    pieces[pieces.length - 1] += segment;
  }
  return pieces;
}
