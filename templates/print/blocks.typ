// Sets the text and blocks that webapp/render/paper/blocks.py makes.
#import "mathematics.typ": build

#let rule = 0.5pt + black
#let soft = luma(80)

// What cannot be broken across lines is made smaller rather than cut off at the margin.
#let fitted(body) = box(layout(room => {
  let width = measure(body).width
  if width > room.width { scale(room.width / width * 100%, reflow: true, box(width: width, body)) } else { body }
}))

#let styles = (strong: strong, emphasis: emph, code: text.with(font: "DejaVu Sans Mono", size: 0.85em))

#let span(piece) = {
  if type(piece) == str { return piece }
  let (kind, inner) = piece
  if kind == "math" { math.equation(build(inner)) }
  else if kind == "wide" { fitted(span(inner)) }
  else { styles.at(kind)(span(inner)) }
}

#let words(pieces) = pieces.map(span).join(default: [])

#let formula(pieces) = block(inset: (left: 1.2em), width: 100%, {
  // Lines are spaced by the true height of their fractions.
  set text(top-edge: "bounds", bottom-edge: "bounds")
  par(leading: 0.8em, hanging-indent: 1.5em, pieces.map(span).join(h(0.28em, weak: true) + sym.zws))
})

#let data-table(header, rows, row-headers) = block(inset: (left: 1.2em), {
  set text(size: 0.94em)
  table(
    columns: header.len(),
    inset: (x: 0.65em, y: 0.42em),
    stroke: none,
    align: (x, y) => horizon + if x == 0 and row-headers { left } else { center },
    table.header(table.hline(stroke: 0.8pt), ..header.map(cell => strong(words(cell))), table.hline(stroke: rule)),
    ..rows.join(default: ()).map(words),
    table.hline(stroke: 0.8pt),
  )
})

#let picture(svg, caption) = block(breakable: false, inset: (left: 1.2em), {
  image(bytes(svg), format: "svg", width: 8.4cm, alt: caption)
  block(above: 0.5em, text(size: 0.88em, fill: soft, caption))
})

#let one-block((kind, ..parts)) = {
  if kind == "paragraph" { par(words(..parts)) }
  else if kind == "formula" { formula(..parts) }
  else if kind == "table" { data-table(..parts) }
  else if kind == "figure" { picture(..parts) }
  else if kind == "bullets" { list(indent: 0.6em, ..parts.first().map(words)) }
  else if kind == "numbered" { enum(indent: 0.6em, ..parts.first().map(words)) }
  else { panic("unknown kind of block", kind) }
}

#let blocks(each) = each.map(one-block).join()
