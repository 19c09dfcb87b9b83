/** The report of a bot's check. */

/** @import { BudgetUse, Finding, Report } from "../api/types.js" */
import { hint, tag } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";

/** What a program wrote, with its lines and indentation. @param {string} text */
export const printout = (text) => h("pre", "printout", text.trimEnd());

/** Its columns mean something, so it scrolls and does not wrap. @param {string} label @param {string} text */
const aligned = (label, text) =>
  set(printout(text), {
    class: "printout aligned",
    tabindex: 0,
    role: "group",
    "aria-label": label,
  });

/** @param {Finding} finding */
function findingView({ title, kind, ruleset, detail, position, output }) {
  return h(
    "section",
    "stack finding",
    h(
      "h3",
      "row",
      kind ? tag("Fault", "bad") : tag("Warning", "waiting"),
      title,
      ruleset && ` in ${ruleset}`,
    ),
    detail && (detail.trim().includes("\n") ? aligned(title, detail) : printout(detail)),
    position && [hint("What your bot was shown:"), aligned("The position", position)],
    output && [hint("What it printed there:"), printout(output)],
  );
}

/** @param {Report} report */
export const findingsView = ({ findings }) => findings.map(findingView);

/** @param {BudgetUse} budget */
export function budgetView(budget) {
  /** @param {string} label @param {number} used @param {number} allowed @param {string} [amount] */
  const gauge = (label, used, allowed, amount = share(used / allowed)) =>
    h(
      "label",
      "field",
      h("span", {}, `${label}: ${amount}`),
      h("progress", { value: used, max: allowed }),
    );
  const { memory_mb_used: used, memory_mb: allowed } = budget;
  const gauges = h(
    "div",
    "fields gauges",
    gauge("Costliest move", budget.move_fuel_used, budget.move_fuel),
    gauge("Loading", budget.load_fuel_used, budget.load_fuel),
    gauge("Memory", used, allowed, `${used} of ${allowed} MB`),
  );
  return [gauges, hint("Fuel counts the work that a bot does, so a busy server costs it nothing.")];
}

/** @param {number} part */
const share = (part) => `${part < 0.01 ? "under 1" : Math.round(100 * part)}% of its fuel`;
