import { article, pathOf, range } from "./articles.ts";
import { eachOnce, readRate, report } from "./load.ts";
import { payload, startPostern } from "./postern.ts";

const numbers = range(1000);
const paths = numbers.map(pathOf);
const postern = await startPostern();
report("idle memory, MiB", postern.memory());

const bodies = numbers.map((number) => payload("article.published", { article: article(number) }));
report("deliveries a second", (await eachOnce(bodies, postern.deliver)).rate);
report("first renders a second", (await eachOnce(paths, (path) => postern.request(path))).rate);
report("cached pages a second", await readRate(postern.origin, paths, "identity"));
await postern.stop();
