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
  /** That its answer ran out of room. Each is enough by itself. */
  breaksOff: string;
  /** A wish, and that the work will do. */
  hopes: string;
  suits: string;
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
      |my (?:last|latest) (?:knowledge|training) (?:update|data)|my (?:knowledge|training)(?: data)? (?:cut-?off|(?:only )?(?:goes|extends|runs|ends|stops) (?:up )?(?:to|through|until|in|at) (?:… )?20\\d\\d|only goes)
      |as of my last update|i (?:don't|do not|can't|cannot) (?:have … |access |provide )?(?:real-time|browse the (?:web|internet))
      |certainly! (?:here|below)|i hope this … meets your|regenerate response
      |(?:would you like|do you want|if you(?:'d| would)? (?:like|want|need)) me to (?:also )?(?:expand|adjust|revise|rewrite|shorten|continue|generate|draft|tweak)`,
    agrees: "certainly|sure|sure thing|of course|absolutely|okay|got it|understood|great (?:topic|request)",
    handsOver:
      "here(?:'s| is| are)|below (?:is|you'll find)|i(?:'ve| have) (?:written|rewritten|drafted|kept|revised|tightened|expanded|shortened)|i'll (?:write|keep|draft)",
    work: "article|wording|blog post|draft|text(?! of)|rewrite|version(?=:| of (?:your|the (?:text|article|post)))|meta description|outline|introduction|\\d{3,4} words",
    brief:
      "revised|rewritten|requested|asked for|seo-(?:optimi[sz]ed|friendly)|optimi[sz]ed for seo|humani[sz]ed|[\\d,]{3,5}-word|your (?:brief|keywords?|instructions)",
    offers:
      "let me know if you(?:'d| would)? (?:like|want|need)|would you like me to|want me to|shall i|if you(?:'d)? (?:like|want),? i can|i can also|i can(?= adjust| tailor| adapt| rewrite)",
    more: "tone|meta description|(?:this|it) (?:shortened|expanded|adapted|rewritten)|(?:alternative|more) (?:titles|headlines)|(?:a|the) conclusion|faq section|word count|(?:shorter|longer) version|revisions|any (?:further |other )?(?:changes|adjustments|edits|tweaks)|(?:the|this) (?:text|draft)",
    breaksOff:
      '(?:type|say|reply) "continue"|(?:response|reply|output) (?:was )?(?:truncated|cut off)|in (?:my|the) (?:next|previous) (?:response|reply)|limit for this (?:reply|response)',
    hopes: "i hope|hopefully",
    suits:
      "(?:draft|rewrite|revised version|this version|this text) (?:… )?(?:works|fits|suits|is what you|meets|matches)",
    sorry: "i'm sorry|i am sorry|i apologi[sz]e",
    cannot: "i(?: can't| cannot| can not| won't be able to|(?: am|'m) (?:unable|not able) to)",
    task: "assist|help(?! but)|comply|fulfill?|generate|provide|write|create|produce",
    request:
      "(?:this|that|your) request|(?:generate|create|produce|provide|write) (?:this |that |such )?content",
  },
  cs: {
    itself: `jako(?:žto)? (?:(?:ai |velký )?jazykový model|model umělé inteligence|umělá inteligence|ai)(?: ~){0,2},? (?:nemám|nemohu|nemůžu|nejsem|nedokážu)
      |jsem (?:jen |pouze )?(?:jazykový model|umělá inteligence)|m(?:é|oje) znalosti (?:sahají|končí)
      |m(?:é|ojí|oje|ých) (?:poslední aktualizac~|tréninkov~ dat~)|nemám přístup k (?:aktuálním|… v reálném čase)`,
    agrees: "jistě|samozřejmě|určitě|jasně|rozumím|s radostí|dobře",
    handsOver:
      "(?:zde|tady|níže) (?:je|máte|máš|najde~|naleznete|posílám|přikládám)|(?:připravil|napsal|upravil|přepsal)a? jsem",
    work: "člán(?:ek|ku)|textu?|návrh příspěvku|verz[ei](?=:)|\\d{3,4} slov",
    brief: "požadovan~|přepsan~|přepracovan~|upraven~|pro seo|seo optimalizovan~|zadání",
    offers:
      "(?:chcete|chceš|přejete si),? abych|(?:pokud|jestli) … (?:mohu|můžu)|(?:dejte|dej) (?:mi )?vědět|mám (?:ti |vám |k článku )?(?:ještě|také|připravit|navrhnout|doplnit)|(?:mohu|můžu) (?:také|ještě)",
    more: "text|tónu?|meta popis~|(?:alternativní|další) (?:nadpis|titul)~|(?:kratší|delší) verzi|(?:zkrát|rozšíř|uprav)i[tl] článek|článek … (?:zkrát|rozšíř|uprav)~",
    breaksOff:
      'napi(?:š|šte) "pokračuj~|v (?:další|následující|předchozí) odpovědi|zbytek … v další zprávě|(?:maximální délk|limit)~ odpovědi',
    hopes: "doufám|snad",
    suits:
      "(?:text|návrh|verze) (?:… )?(?:vyhovuje|odpovídá|splňuje|vyhovovat)|článek (?:… )?(?:splňuje|odpovídá) (?:vaš|tv)~",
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
    handsOver:
      "(?:tu|nižšie) (?:je|máte|máš|nájde~|posielam|prikladám)|(?:pripravil|napísal|upravil|prepísal)a? som",
    work: "člán(?:ok|ku)|textu?|návrh príspevku|verzi[au](?=:)|\\d{3,4} slov",
    brief: "požadovan~|prepísan~|prepracovan~|upraven~|pre seo|seo optimalizovan~|zadania",
    offers:
      "(?:chcete|chceš|želáte si),? aby som|ak … môžem|(?:dajte|daj) (?:mi )?vedieť|mám (?:ti |vám |k článku )?(?:ešte|aj|pripraviť|navrhnúť|doplniť)|môžem (?:tiež|ešte)",
    more: "text|tónu?|meta popis~|(?:alternatívne|ďalšie) (?:nadpis|titul)~|(?:kratšiu|dlhšiu) verziu|(?:skrát|rozšír|uprav)i[ťl] článok|článok … (?:skrát|rozšír|uprav)~",
    breaksOff:
      'nap(?:íš|íšte) "pokračuj~|v (?:ďalšej|nasledujúcej|predchádzajúcej) odpovedi|zvyšok … v ďalšej správe|(?:maximáln~ dĺžk|limit)~ odpovede',
    hopes: "dúfam|verím",
    suits:
      "(?:text|návrh|verzia) (?:… )?(?:vyhovuje|zodpovedá|spĺňa|vyhovovať)|článok (?:… )?(?:spĺňa|zodpovedá) (?:vaš|tvoj)~",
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
      "(?:хотите|хочешь),? (?:чтобы )?я|если (?:нужно|хотите|хочешь|потребуется),? (?:я )?могу|дайте знать|нужно ли мне|напишите,? если (?:нужно|хотите)|могу также",
    more: "текст|тон|стиль (?:статьи|текста)|вариант~ заголов~|мета-?описание|(?:сократ|расшир|адаптир|перепи)~|(?:коротк|длинн)~ верси~",
    breaksOff:
      'напиши(?:те)? "продолж~|в (?:следующем|предыдущем) ответе|длины ответа … (?:отправлю|продолжу)',
    hopes: "надеюсь",
    suits:
      "(?:этот|такой) (?:текст|вариант|черновик) (?:вам |тебе )?(?:подойд[её]т|подходит|соответствует)|статья соответствует",
    sorry: "извините|простите|к сожалению",
    cannot: "не могу|не смогу",
    task: "помочь с|выполнить|создать|написать|сгенерировать|предоставить",
    request: "(?:этот|этим|ваш|данный) запрос~",
  },
  de: {
    itself: `als (?:ki|künstliche intelligenz|(?:ki-|ai-|großes )?sprachmodell|ki-(?:modell|assistent)),? (?:kann|habe|bin|darf|verfüge|besitze) ich
      |ich bin (?:nur )?eine? (?:(?:ki-)?sprachmodell|ki(?=[,.]| und)|künstliche intelligenz)|mein wissens?(?:stand)? (?:reicht|endet) … 20\\d\\d
      |meine[sm] letzten (?:wissens|trainings)-?~|meine trainingsdaten reichen|ich (?:habe )?keinen zugriff auf (?:echtzeit~|aktuelle daten)`,
    agrees: "natürlich|gerne?|sehr gerne?|sicher|klar|alles klar|selbstverständlich|verstanden",
    handsOver: "hier (?:ist|sind|kommt)|(?:unten|nachfolgend) finde~|ich habe (?:de[nr]|deinen|ihren)",
    work: "artikels?|blog(?:beitrag|artikel)s?|text(?:es)?|(?:fassung|version|entwurf)(?=:)|\\d{3,4} wörter~",
    brief: "überarbeitete~|gewünscht~|umgeschrieben~|seo-optimiert~|(?:ihren|deinen) vorgaben",
    offers:
      "(?:möchten sie|möchtest du),? dass ich|soll ich (?:noch|auch|den|dir|ihnen)|(?:wenn|falls) … kann ich|auf wunsch kann ich|(?:sag|gib|sagen sie|geben sie) (?:mir |gerne? |einfach )*bescheid",
    more: "text|ton|tonalität|meta-~|(?:kürzere|längere) (?:version|fassung)|de[nm] artikel",
    breaksOff: 'schreib(?:e|en sie)? "weiter"|in (?:der|meiner) (?:nächsten|vorherigen) antwort',
    hopes: "ich hoffe",
    suits: "(?:text|entwurf|fassung|artikel) (?:… )?(?:entspricht|passt so)",
    sorry: "es tut mir leid|entschuldigung",
    cannot: "ich kann|kann ich",
    task: "(?:nicht|keine?n?) (?:… )?(?:helfen|behilflich|erfüllen|erstellen|nachkommen|schreiben|bereitstellen|unterstützen)",
    request: "(?:diese|ihre|deine)r? anfrage (?:leider )?nicht|(?:bei dieser|diese) anfrage(?= kann ich)",
  },
  fr: {
    itself: `en tant qu(?:e (?:grand )?modèle (?:de langage|linguistique)|'(?:ia|intelligence artificielle|assistant ia))(?: …)?,? (?:je|j'ai)
      |je (?:ne )?suis (?:qu')?une? (?:modèle de langage|ia(?=[,.]| et)|intelligence artificielle)|mes connaissances (?:s'arrêt~|sont limitées|étant limitées) … 20\\d\\d
      |ma dernière mise à jour (?:de … connaissances|en)|(?:à la date|au moment|lors) de ma dernière mise à jour|mes données d'entraînement (?:s'arrêtent|ne)|je n'ai pas accès … en temps réel`,
    agrees: "bien sûr|certainement|absolument|avec plaisir|d'accord|entendu|très bien",
    handsOver: "voici|ci-dessous|je vais rédiger|j'ai (?:rédigé|réécrit)",
    work: "article|texte|brouillon|version(?= ?:)|\\d{3,4} mots",
    brief: "demandée?|réécrite?|révisée?|reformulée?|pour le seo|vos (?:consignes|mots-clés)",
    offers:
      "(?:souhaitez-vous|voulez-vous|veux-tu) que|si (?:vous|tu) … je peux|dites-moi si|dis-moi si|je peux (?:aussi|également)",
    more: "(?:le|ce) texte|le ton|méta-?description|version plus|raccourci~|reformul~|développe une|une faq",
    breaksOff:
      '(?:tapez|écrivez|tape) " ?continue~|ma réponse (?:a été (?:coupée|tronquée)|précédente)|dans ma prochaine réponse',
    hopes: "j'espère que",
    suits: "(?:texte|version|brouillon|article) (?:… )?(?:convien~|correspond à (?:vos|tes))",
    sorry: "désolée?",
    cannot: "je ne (?:peux|suis) pas",
    task: "aider|satisfaire|générer|rédiger|fournir|créer|donner suite",
    request: "(?:cette|votre|ta) (?:demande|requête)",
  },
  es: {
    itself: `como (?:un |una )?(?:modelo de (?:lenguaje|ia|inteligencia artificial)|ia|inteligencia artificial|asistente de ia)(?: …)?,? no (?:puedo|tengo|dispongo|estoy)
      |soy (?:solo |sólo )?una? (?:modelo de lenguaje|ia(?=[,.]| y)|inteligencia artificial)|mis? conocimientos? (?:solo )?llega~ hasta
      |mi (?:última actualización de conocimientos?|fecha de corte)|hasta mi última actualización|no tengo acceso a … en tiempo real`,
    agrees: "claro|claro que sí|por supuesto|desde luego|con gusto|entendido|perfecto",
    handsOver: "aquí (?:tienes?|está|va)|a continuación|te (?:dejo|presento)|he (?:redactado|reescrito)",
    work: "artículo|texto|borrador|versión(?=:| optimizada)|\\d{3,4} palabras",
    brief: "solicitad[oa]|reescrit[oa]|revisad[oa]|para seo|que (?:me )?(?:pediste|solicitaste)",
    offers:
      "(?:quieres|te gustaría|deseas?) que|si (?:lo )?(?:quieres|deseas?|prefieres|necesitas),? puedo|avísame si|también puedo",
    more: "el texto|tono|(?:lo|la) (?:adapte|ajuste)|(?:añada|agregue) una (?:conclusión|sección)|meta ?descripción|versión más|amplíe|acorte|reescriba|redacte",
    breaksOff:
      'escrib[ea] "contin[uú]a~|en mi (?:respuesta anterior|(?:próxima|siguiente) respuesta)|he alcanzado el límite de (?:caracteres|longitud)',
    hopes: "espero que",
    suits:
      "(?:borrador|este texto|esta versión) (?:… )?(?:sirva|se ajuste|cumpla|encaje)|artículo (?:cumpla|se ajuste)",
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
    any("breaksOff"),
    `${any("agrees")} ?[!,.] (?:[^.!?\\n]{1,40}[.!] )?${all("handsOver", "work")}`,
    `${any("handsOver")}${THEN}(?:${all("brief", "work")}|${all("work", "brief")})`,
    all("offers", "more"),
    all("hopes", "suits"),
    all("sorry", "cannot", "task"),
    all("sorry", "task", "cannot"),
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
