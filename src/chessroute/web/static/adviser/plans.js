// The advice on a position, in words. Pointing at a plan draws it, and a click keeps it drawn.

import { element } from "../shared/dom.js";

const TONES = 3;

export function wayOf(steps, tone) {
  return { steps, tone, numbered: steps.length > 1 };
}

/** What is drawn while nothing is pointed at: the first plan, and the best move if it is another. */
export function usualWays({ best_move: best, plans }) {
  const first = plans.slice(0, 1).map((plan) => wayOf(plan.steps, "tone-0"));
  if (!best || plans[0]?.steps[0].uci === best.uci) return first;
  const index = plans.findIndex((plan) => plan.steps[0].uci === best.uci);
  return [...first, wayOf([best], index < 0 ? "tone-route" : `tone-${index % TONES}`)];
}

/** The actions are `point(ways)`, which gets null when the pointer leaves, `choose(ways, row)` and `play(uci)`. */
export function adviceParts(advice, { point, choose, play }) {
  const pointing = (ways) => ({
    onpointerenter: () => point(ways),
    onpointerleave: () => point(null),
    onclick: ({ currentTarget }) => choose(ways, currentTarget),
    onfocus: ({ currentTarget }) => choose(ways, currentTarget),
  });
  const best = advice.best_move;
  const plans = advice.plans.map((plan, index) => {
    const tone = `tone-${index % TONES}`;
    return element(
      "li",
      { className: `plan ${tone}`, tabIndex: 0, ...pointing([wayOf(plan.steps, tone)]) },
      ...planParts(plan),
    );
  });
  const playBest =
    best && element("button", { onclick: () => play(best.uci), ariaLabel: `Play ${best.san}` }, "Play");
  return [
    best &&
      element(
        "div",
        { className: "row spread" },
        element("p", { className: "best" }, "Best move ", element("b", {}, best.san)),
        playBest,
      ),
    ...advice.warnings.map((warning) => element("p", { className: "callout" }, warning)),
    plans.length && element("ol", { className: "plans" }, ...plans),
    best && element("p", { className: "note" }, advice.footnote),
  ].filter(Boolean);
}

function planParts({ notation, purpose, reasons, counter, warnings }) {
  const cautions = [counter, ...warnings.map((warning) => `Take care: ${warning}.`)].filter(Boolean);
  return [
    element(
      "div",
      { className: "row spread" },
      element("h3", {}, notation),
      element("span", { className: "tag" }, purpose),
    ),
    element("p", {}, reasons.join(" ")),
    ...cautions.map((caution) => element("p", { className: "note" }, caution)),
  ];
}
