// The card that explains one mark.

import { counted, make } from "#page/dom.js";

/** @import { Mark, Reason, Story } from "#page/film.js" */

/**
 * Names and values side by side. Those with no value are left out.
 * @param {(string | Node)[][]} rows
 */
export const facts = (rows) => make("dl", "", ...rows.filter(([, value]) => value).flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));

/**
 * What failed comes first, and what then went well is folded away.
 * @param {Mark} mark
 * @param {Story} story
 */
export function card(mark, { texts, reasons }) {
  const all = mark.reasons.map((index) => reasons[index]);
  const failed = all.filter((why) => texts[why.verdict] === "refused");
  const rest = all.filter((why) => !failed.includes(why)).map((why) => reason(why, texts));
  const folded = failed.length && rest.length ? [make("details", "", make("summary", "", counted(rest.length, "other part")), ...rest)] : rest;
  return make(
    "div",
    `card ${mark.kind}`,
    make("p", "headline", texts[mark.text]),
    facts(mark.facts.map((row) => row.map((text) => texts[text]))),
    ...failed.map((why) => reason(why, texts)),
    ...folded,
  );
}

/**
 * @param {Reason} why
 * @param {string[]} texts
 */
function reason(why, texts) {
  const [verdict, rule] = [texts[why.verdict], texts[why.rule]];
  return make(
    "div",
    "why",
    make("p", "", make("span", `chip ${verdict}`, verdict), texts[why.request], make("span", "dim", rule && `rule ${rule}`)),
    make("p", "", texts[why.reason]),
    make("ol", "", ...why.steps.map((step) => make("li", "", texts[step]))),
  );
}
