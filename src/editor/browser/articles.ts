import { all, one } from "./server.ts";

const ticks = all<HTMLInputElement>("#choose [name=article]");
if (ticks.length > 0) followTicks();

function followTicks(): void {
  const everything = one<HTMLInputElement>("#choose [name=all]");
  const wholePage = document.querySelector<HTMLInputElement>("#whole-page");
  let lastTicked: number | undefined;

  const showChoice = () => {
    const count = ticks.filter(({ checked }) => checked).length;
    if (count < ticks.length) everything.checked = false;
    if (wholePage) wholePage.checked = count === ticks.length;
    const goesOn = everything.checked && wholePage;
    one("#choose output").textContent = goesOn ? "All chosen" : count > 0 ? `${count} chosen` : "";
    for (const button of all<HTMLButtonElement>("#choose [name=kind]")) button.disabled = count === 0;
  };
  const tickAll = (some: HTMLInputElement[], checked: boolean) => {
    for (const tick of some) tick.checked = checked;
    showChoice();
  };

  for (const box of [everything, wholePage])
    box?.addEventListener("change", () => tickAll(ticks, box.checked));
  ticks.forEach((tick, place) => {
    tick.addEventListener("click", ({ shiftKey }) => {
      const from = shiftKey ? (lastTicked ?? place) : place;
      tickAll(ticks.slice(Math.min(from, place), Math.max(from, place) + 1), tick.checked);
      lastTicked = place;
    });
  });
  showChoice();
}
