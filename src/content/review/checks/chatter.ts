// What a model says to its user and an article would not say to its readers. It takes two or three signs in one
// sentence: "Here is a list of cafés" has one, and "Here is the article you asked for" has three.

/** Patterns in lower case with straight quotes. `~` is any ending of a word, and `…` is a few more words. */
interface Vocabulary {
  /** Phrases that are enough by themselves: what it is, and what it cannot know. */
  itself: string;
  agrees: string;
  handsOver: string;
  /** The thing that was ordered. */
  work: string;
  /** How it was ordered. */
  brief: string;
  offers: string;
  /** What it offers to do. */
  more: string;
  sorry: string;
  cannot: string;
  /** What it cannot do. */
  task: string;
  request: string;
}

const LANGUAGES: Record<string, Vocabulary> = {
  en: {
    itself: `as an? (?:ai|artificial intelligence|large) language model(?=,| i | and i | developed| trained|\\.|$)
      |as an? (?:ai|artificial intelligence|language model|llm)(?: model| assistant)?(?: (?:developed|trained|created) by ~)?,? i
      |i(?:'m| am) (?:just |only )?an? (?:ai(?=[,.]| and)|(?:ai |large |text-based )?language model|ai (?:model|assistant))
      |my (?:last|latest) (?:knowledge|training) (?:update|data)|my (?:knowledge|training)(?: data)? (?:cut-?off|only goes)
      |as of my last update|i (?:don't|do not|can't|cannot) (?:have … |access |provide )?(?:real-time|browse the (?:web|internet))
      |certainly! (?:here|below)|i hope this … meets your|regenerate response
      |(?:would you like|do you want|if you(?:'d| would)? (?:like|want|need)) me to (?:also )?(?:expand|adjust|revise|rewrite|shorten|continue|generate|draft|tweak)`,
    agrees: "certainly|sure|sure thing|of course|absolutely|okay|got it|understood|great (?:topic|request)",
    handsOver:
      "here(?:'s| is| are)|below (?:is|you'll find)|i(?:'ve| have) (?:written|rewritten|drafted|kept)|i'll (?:write|keep|draft)",
    work: "article|blog post|draft|text(?! of)|rewrite|version(?=:| of (?:your|the (?:text|article|post)))|meta description|outline|introduction|\\d{3,4} words",
    brief:
      "revised|rewritten|requested|asked for|seo-(?:optimi[sz]ed|friendly)|optimi[sz]ed for seo|humani[sz]ed|[\\d,]{3,5}-word|your (?:brief|keywords?|instructions)",
    offers:
      "let me know if you(?:'d| would)? (?:like|want|need)|would you like me to|want me to|shall i|if you(?:'d)? (?:like|want),? i can|i can also",
    more: "tone|meta description|faq section|word count|(?:shorter|longer) version|revisions|any (?:further |other )?(?:changes|adjustments|edits|tweaks)|(?:the|this) (?:text|draft)",
    sorry: "i'm sorry|i am sorry|i apologi[sz]e",
    cannot: "i(?: can't| cannot| can not| won't be able to|(?: am|'m) (?:unable|not able) to)",
    task: "assist|help(?! but)|comply|fulfill?|generate|provide|write|create|produce",
    request: "(?:this|that|your) request|(?:generate|create|produce|provide) (?:this |that |such )?content",
  },
  cs: {
    itself: `jako(?:žto)? (?:(?:ai |velký )?jazykový model|model umělé inteligence|umělá inteligence|ai)(?: ~){0,2},? (?:nemám|nemohu|nemůžu|nejsem|nedokážu)
      |jsem (?:jen |pouze )?(?:jazykový model|umělá inteligence)|m(?:é|oje) znalosti (?:sahají|končí)
      |m(?:é|ojí|oje|ých) (?:poslední aktualizac~|tréninkov~ dat~)|nemám přístup k (?:aktuálním|… v reálném čase)`,
    agrees: "jistě|samozřejmě|určitě|jasně|rozumím|s radostí|dobře",
    handsOver:
      "(?:zde|tady|níže) (?:je|máte|máš|najde~|naleznete)|(?:připravil|napsal|upravil|přepsal)a? jsem",
    work: "člán(?:ek|ku)|textu?|návrh příspěvku|verz[ei](?=:)|\\d{3,4} slov",
    brief: "požadovan~|přepsan~|přepracovan~|upraven~|pro seo|seo optimalizovan~|zadání",
    offers:
      "(?:chcete|chceš|přejete si),? abych|(?:pokud|jestli) … (?:mohu|můžu)|(?:dejte|dej) (?:mi )?vědět|mám (?:ještě|také)|(?:mohu|můžu) (?:také|ještě)",
    more: "text|tónu?|meta popis~|(?:kratší|delší) verzi|(?:zkrát|rozšíř|uprav)i[tl] článek|článek … (?:zkrát|rozšíř|uprav)~",
    sorry: "omlouvám se|je mi líto",
    cannot: "nemohu|nemůžu",
    task: "pomoci|pomoct|vyhovět|splnit|vytvořit|napsat|poskytnout",
    request: "(?:tímto|tomuto|tento|této|touto|vašemu) (?:požadav~|žádost~)",
  },
  sk: {
    itself: `ako (?:(?:ai |veľký )?jazykový model|model umelej inteligencie|umelá inteligencia|ai)(?: ~){0,2},? (?:nemám|nemôžem|nie som|nedokážem)
      |som (?:len |iba )?(?:jazykový model|umelá inteligencia)|moje (?:znalosti|vedomosti) (?:siahajú|končia)
      |moj(?:ej|e|ich) (?:poslednej aktualizácie|tréningov~ (?:dát|údaj)~)|nemám prístup k (?:aktuálnym|… v reálnom čase)`,
    agrees: "iste|samozrejme|určite|jasné|rozumiem|s radosťou|dobre",
    handsOver: "(?:tu|nižšie) (?:je|máte|máš|nájde~)|(?:pripravil|napísal|upravil|prepísal)a? som",
    work: "člán(?:ok|ku)|textu?|návrh príspevku|verzi[au](?=:)|\\d{3,4} slov",
    brief: "požadovan~|prepísan~|prepracovan~|upraven~|pre seo|seo optimalizovan~|zadania",
    offers:
      "(?:chcete|chceš|želáte si),? aby som|ak … môžem|(?:dajte|daj) (?:mi )?vedieť|mám (?:ešte|aj)|môžem (?:tiež|ešte)",
    more: "text|tónu?|meta popis~|(?:kratšiu|dlhšiu) verziu|(?:skrát|rozšír|uprav)i[ťl] článok|článok … (?:skrát|rozšír|uprav)~",
    sorry: "ospravedlňujem sa|je mi ľúto|prepáčte",
    cannot: "nemôžem",
    task: "pomôcť|vyhovieť|splniť|vytvoriť|napísať|poskytnúť",
    request: "(?:touto|tejto|túto|vašej) (?:požiadav~|žiados~)",
  },
  ru: {
    itself: `(?:как|будучи) (?:ии|искусственн~ интеллект~|(?:большая )?языков~ модел~)(?: ии| искусственного интеллекта)?,? (?:я|у меня)
      |я (?:[—–-] )?(?:всего лишь |лишь |являюсь )?(?:языков~ модель~|искусственный интеллект)|мои (?:знания|данные) (?:ограничены … 20\\d\\d|актуальны)
      |моего последнего обновления|моих обучающих данных|у меня нет доступа к (?:актуальн~|… реально~ времени)`,
    agrees: "конечно|разумеется|хорошо|понял|с удовольствием|отличный запрос",
    handsOver: "вот|ниже|держи(?:те)?|я (?:подготовил|переписал|написал)а?",
    work: "стать[яию]|текста?|пост|(?:версия|вариант)(?=:)|\\d{3,4} слов",
    brief: "переписанн~|переработанн~|запрошенн~|seo-оптимизированн~|ваш~ (?:запрос~|ключев~)",
    offers:
      "(?:хотите|хочешь),? (?:чтобы )?я|если (?:нужно|хотите|хочешь|потребуется),? (?:я )?могу|дайте знать|могу также",
    more: "текст|тон|мета-?описание|(?:сократ|расшир|адаптир|перепи)~|(?:коротк|длинн)~ верси~",
    sorry: "извините|простите|к сожалению",
    cannot: "не могу|не смогу",
    task: "помочь с|выполнить|создать|написать|сгенерировать|предоставить",
    request: "(?:этот|этим|ваш|данный) запрос~",
  },
  de: {
    itself: `als (?:ki|künstliche intelligenz|(?:ki-|ai-|großes )?sprachmodell|ki-(?:modell|assistent)),? (?:kann|habe|bin|darf|verfüge|besitze) ich
      |ich bin (?:nur )?eine? (?:(?:ki-)?sprachmodell|ki(?=[,.]| und)|künstliche intelligenz)|mein wissens?(?:stand)? (?:reicht|endet) … 20\\d\\d
      |meine[sm] letzten (?:wissens|trainings)-?~|meine trainingsdaten reichen|ich habe keinen zugriff auf (?:echtzeit~|aktuelle daten)`,
    agrees: "natürlich|gerne?|sehr gerne?|sicher|klar|alles klar|selbstverständlich|verstanden",
    handsOver: "hier (?:ist|sind|kommt)|(?:unten|nachfolgend) finde~|ich habe de[nr]",
    work: "artikels?|blog(?:beitrag|artikel)s?|text(?:es)?|(?:fassung|version|entwurf)(?=:)|\\d{3,4} wörter~",
    brief: "überarbeitete~|gewünscht~|umgeschrieben~|seo-optimiert~|(?:ihren|deinen) vorgaben",
    offers:
      "(?:möchten sie|möchtest du),? dass ich|soll ich (?:noch|auch|den|dir|ihnen)|(?:wenn|falls) … kann ich|auf wunsch kann ich",
    more: "text|ton|tonalität|meta-~|(?:kürzere|längere) (?:version|fassung)|de[nm] artikel",
    sorry: "es tut mir leid|entschuldigung",
    cannot: "ich kann|kann ich",
    task: "(?:nicht|keine?n?) (?:… )?(?:helfen|erfüllen|erstellen|nachkommen|schreiben|bereitstellen|unterstützen)",
    request: "(?:diese|ihre|deine)r? anfrage (?:leider )?nicht",
  },
  fr: {
    itself: `en tant qu(?:e (?:grand )?modèle (?:de langage|linguistique)|'(?:ia|intelligence artificielle|assistant ia))(?: …)?,? (?:je|j'ai)
      |je (?:ne )?suis (?:qu')?une? (?:modèle de langage|ia(?=[,.]| et)|intelligence artificielle)|mes connaissances (?:s'arrêtent|sont limitées) … 20\\d\\d
      |ma dernière mise à jour (?:de … connaissances|en)|mes données d'entraînement (?:s'arrêtent|ne)|je n'ai pas accès … en temps réel`,
    agrees: "bien sûr|certainement|absolument|avec plaisir|d'accord|entendu|très bien",
    handsOver: "voici|ci-dessous|je vais rédiger|j'ai (?:rédigé|réécrit)",
    work: "article|texte|brouillon|version(?= ?:)|\\d{3,4} mots",
    brief: "demandée?|réécrite?|révisée?|reformulée?|pour le seo|vos (?:consignes|mots-clés)",
    offers:
      "(?:souhaitez-vous|voulez-vous|veux-tu) que|si (?:vous|tu) … je peux|dites-moi si|dis-moi si|je peux (?:aussi|également)",
    more: "(?:le|ce) texte|le ton|méta-?description|version plus|raccourci~|reformul~|développe une|une faq",
    sorry: "désolée?",
    cannot: "je ne (?:peux|suis) pas",
    task: "aider|satisfaire|générer|rédiger|fournir|créer|donner suite",
    request: "(?:cette|votre|ta) (?:demande|requête)",
  },
  es: {
    itself: `como (?:un |una )?(?:modelo de (?:lenguaje|ia)|ia|inteligencia artificial|asistente de ia)(?: …)?,? no (?:puedo|tengo|dispongo|estoy)
      |soy (?:solo |sólo )?una? (?:modelo de lenguaje|ia(?=[,.]| y)|inteligencia artificial)|mis? conocimientos? (?:solo )?llega~ hasta
      |mi (?:última actualización de conocimientos?|fecha de corte)|hasta mi última actualización|no tengo acceso a … en tiempo real`,
    agrees: "claro|claro que sí|por supuesto|desde luego|con gusto|entendido|perfecto",
    handsOver: "aquí (?:tienes?|está|va)|a continuación|te (?:dejo|presento)|he (?:redactado|reescrito)",
    work: "artículo|texto|borrador|versión(?=:| optimizada)|\\d{3,4} palabras",
    brief: "solicitad[oa]|reescrit[oa]|revisad[oa]|para seo|que (?:me )?(?:pediste|solicitaste)",
    offers:
      "(?:quieres|te gustaría|deseas?) que|si (?:lo )?(?:quieres|deseas?|prefieres|necesitas),? puedo|avísame si|también puedo",
    more: "el texto|tono|meta ?descripción|versión más|amplíe|acorte|reescriba|redacte",
    sorry: "lo siento|lo lamento",
    cannot: "no puedo",
    task: "(?:ayudar|cumplir|generar|crear|escribir|proporcionar|redactar)~",
    request: "(?:es[at]a?|tu|su) (?:solicitud|petición)",
  },
};

export const LETTER = "[a-zß-žа-яё]";
/** From the end of one word to the start of another in the same sentence. */
const THEN = `(?:[ ,][^.!?\\n]{0,60}?)?[ ,']`;

function patternsOf(vocabulary: Vocabulary): string[] {
  const any = (sign: keyof Vocabulary) => `(?:${vocabulary[sign]})`;
  const all = (...signs: (keyof Vocabulary)[]) => signs.map(any).join(THEN);
  return [
    any("itself"),
    `${any("agrees")} ?[!,.] (?:[^.!?\\n]{1,40}[.!] )?${all("handsOver", "work")}`,
    `${any("handsOver")}${THEN}(?:${all("brief", "work")}|${all("work", "brief")})`,
    all("offers", "more"),
    all("sorry", "cannot", "task"),
    all("cannot", "request"),
    all("request", "cannot"),
  ];
}

export const CHATTER = Object.values(LANGUAGES)
  .flatMap(patternsOf)
  .join("|")
  .replace(/\n\s*/g, "")
  .replaceAll("~", `${LETTER}{0,12}`)
  .replaceAll("…", "[^.!?\\n]{1,40}?");
