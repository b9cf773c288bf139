// Patterns in lower case, with straight quotes. Each must be something that an article would not say to its readers:
// "I hope this helps" and "Here is a list of the best cafés" are left out for that reason.

/** A few words within one sentence. */
const GAP = "[^.!?\\n]{0,50}";
/** The rest of a word, for languages that change its ending. */
const END = "[a-zß-žа-яё]{0,6}";

const TEXT =
  "(?:article|blog post|post|draft|text|version|rewrite|translation|content|meta description|outline)";
const REVISED =
  "(?:revised|rewritten|requested|seo-optimi[sz]ed|seo-friendly|humani[sz]ed|translated|polished)";
const CANNOT = "(?:can't|cannot|can not|won't|am unable to|am not able to|'m unable to|'m not able to)";

/** What a model says to its user: about itself, before and after the text, and when it refuses. */
export const CHATTER = {
  en: [
    `as an? (?:ai|artificial intelligence|large) language model(?=,| i| and i| developed| trained|\\.|$)`,
    `as an? (?:ai|artificial intelligence|language model|llm)(?: model| assistant)?(?: (?:developed|trained|created) by [a-z]{3,12})?,? i`,
    `i(?:'m| am) (?:just |only )?an? (?:ai(?= ?[,.]| and)|(?:ai |large |text-based )?language model|ai (?:model|assistant))`,
    `my (?:(?:last|latest) (?:knowledge|training) (?:update|data)|(?:knowledge|training)(?: data)? cut-?off|training data (?:only|ends|goes))`,
    `as of my last update`,
    `i (?:don't|do not|can't|cannot) (?:have (?:access to |the ability to )?|access |provide )(?:real-time|browse the|live (?:data|web|internet))`,
    `i ?${CANNOT} (?:browse the (?:internet|web)|access external)`,
    `i ?${CANNOT} (?:assist|help|comply|fulfill?|complete|continue|proceed)(?: you)?(?: with)? (?:that|this|your) request`,
    `i ?${CANNOT} (?:generate|create|write|produce|provide) (?:(?:this|that|such|the requested) (?:content|article)|(?:content|an article) (?:that|which|promoting))`,
    `(?:i'm sorry|i am sorry|i apologi[sz]e|sorry),? (?:but )?i ?${CANNOT} (?:assist|help with|help you with|comply|fulfill?|generate|provide|write (?:this|that|an)|create|produce)`,
    `(?:certainly|sure|sure thing|of course|absolutely|okay|got it)[!,.] (?:here(?:'s| is| are)|below is) ${GAP}(?:${TEXT}|guide|introduction|section|faqs?|description)`,
    `certainly! (?:here|below)`,
    `(?:here(?:'s| is)|below is) (?:the|your|an?) (?:${REVISED}|\\d[\\d,]{2,5}-word)${GAP}${TEXT}`,
    `(?:here(?:'s| is)|below is) (?:the|your|an?) ${GAP}${TEXT} ${GAP}you (?:requested|asked for)`,
    `(?:let me know if you(?:'d| would)? (?:like|want|need)|would you like|do you want|if you want,? i can) (?:me to )(?:also )?(?:expand|adjust|revise|rewrite|shorten|add|make|continue|generate|create|draft|tweak|turn|tailor|translate|write (?:a meta|the))`,
    `let me know if you(?:'d| would)? (?:like|want|need) (?:any |a |an )?(?:further |more |other )?(?:changes|revisions|adjustments|edits|tweaks|modifications|(?:shorter|longer) version|different tone)`,
    `i hope this ${TEXT} meets your`,
    `regenerate response`,
  ],
  cs: [
    `jako (?:ai |velký )?jazykový model(?: ai| umělé inteligence)?,? (?:nem[áůo]${END}|nejsem|vám|bohužel|jsem)`,
    `jako (?:umělá inteligence|ai(?: asistent| model)?),? (?:nemám|nemohu|nemůžu|nejsem)`,
    `jsem (?:jen |pouze )?(?:jazykový model|umělá inteligence)`,
    `(?:omlouvám se|je mi líto),? ale ${GAP}(?:nemohu|nemůžu) ${GAP}(?:pomoci|pomoct|vyhovět|splnit|vytvořit|napsat|poskytnout)`,
    `(?:jistě|samozřejmě|určitě|jasně|rozumím)[!,.] (?:zde|tady|níže) (?:je|máte|najdete) ${GAP}(?:článek|článku|text|verze|návrh|překlad)`,
    `(?:zde|tady) je (?:požadovan|přepsan|přepracovan|upraven)${END} (?:článek|text|verze článku|verze textu)`,
    `(?:chcete|přejete si|chceš),? abych ${GAP}(?:upravil|rozšířil|přidal|doplnil|zkrátil|připravil|přepsal|vytvořil)a?`,
    `(?:mé|mojí|moje|mých) (?:poslední aktualizac${END}|tréninkov${END} dat${END})`,
    `nemám přístup k (?:aktuálním (?:datům|informacím|údajům)|${GAP}v reálném čase)`,
  ],
  sk: [
    `ako (?:ai |veľký )?jazykový model(?: ai| umelej inteligencie)?,? (?:nem[áô]${END}|nie som|vám|bohužiaľ|som)`,
    `ako (?:umelá inteligencia|ai(?: asistent| model)?),? (?:nemám|nemôžem|nie som)`,
    `som (?:len |iba )?(?:jazykový model|umelá inteligencia)`,
    `(?:ospravedlňujem sa|je mi ľúto|prepáčte),? ale ${GAP}nemôžem ${GAP}(?:pomôcť|vyhovieť|splniť|vytvoriť|napísať|poskytnúť)`,
    `(?:iste|samozrejme|určite|jasné|rozumiem)[!,.] (?:tu|nižšie) (?:je|máte|nájdete) ${GAP}(?:článok|článku|text|verzia|návrh|preklad)`,
    `tu je (?:požadovan|prepísan|prepracovan|upraven)${END} (?:článok|text|verzia článku|verzia textu)`,
    `(?:chcete|želáte si|chceš),? aby som ${GAP}(?:upravil|rozšíril|pridal|doplnil|skrátil|pripravil|prepísal|vytvoril)a?`,
    `(?:mojej|moje|mojich) (?:poslednej aktualizácie|tréningov${END} (?:dát|údaj)${END})`,
    `nemám prístup k (?:aktuálnym (?:dátam|informáciám|údajom)|${GAP}v reálnom čase)`,
  ],
  ru: [
    `(?:как|будучи) (?:ии|искусственн${END} интеллект${END}|(?:большая )?языков${END} модел${END})(?: ии| искусственного интеллекта)?,? (?:я|у меня)`,
    `я (?:[—–-] )?(?:всего лишь |лишь |являюсь )?(?:языков${END} модель${END}|искусственный интеллект)`,
    `(?:извините|простите|к сожалению),? (?:но )?я не могу (?:помочь с|выполнить|создать|написать|сгенерировать|предоставить)`,
    `я не могу выполнить (?:этот|ваш|данный) запрос`,
    `(?:конечно|разумеется|хорошо)[!,.] (?:вот|ниже) ${GAP}(?:стать[яию]|текст${END}|верси[яю]|вариант|перевод)`,
    `вот (?:переписанн|переработанн|запрошенн|seo-оптимизированн)${END} (?:статья|текст|верси[яю]|вариант)`,
    `хотите,? (?:чтобы )?я ${GAP}(?:добав|расшир|сократ|перепи|подготов|адаптир)${END}`,
    `моего последнего обновления|моих обучающих данных`,
    `у меня нет доступа к (?:актуальн${END}|${GAP}реально${END} времени)`,
  ],
  de: [
    `als (?:ki|künstliche intelligenz|(?:ki-|ai-|großes )?sprachmodell|ki-(?:modell|assistent)),? (?:kann|habe|bin|darf|verfüge|besitze) ich`,
    `ich bin (?:nur )?eine? (?:(?:ki-)?sprachmodell|ki(?=[,.]| und)|künstliche intelligenz)`,
    `(?:es tut mir leid|entschuldigung),? (?:aber )?(?:ich kann|dabei kann ich|das kann ich) ${GAP}(?:nicht|keine?n?) ${GAP}(?:helfen|erfüllen|erstellen|nachkommen|schreiben|bereitstellen|unterstützen)`,
    `ich kann (?:diese|ihre|deine)r? anfrage (?:leider )?nicht`,
    `(?:natürlich|gerne?|sicher|klar|selbstverständlich)[!,.] hier (?:ist|sind|kommt) ${GAP}(?:artikel|beitrag|text|version|fassung|entwurf|übersetzung)`,
    `hier ist (?:der|die|ihr|dein|eine?) (?:überarbeitet|gewünscht|umgeschrieben|seo-optimiert)${END} (?:artikel|blog${END}|text|fassung)`,
    `(?:möchten sie|möchtest du),? dass ich ${GAP}(?:anpasse|erweitere|kürze|hinzufüge|ergänze|überarbeite|erstelle)`,
    `soll ich (?:den|diesen) (?:artikel|text) (?:noch|kürzen|erweitern|anpassen)`,
    `meine[sm] letzten (?:wissens|trainings)[a-z-]{3,14}|meine trainingsdaten reichen`,
    `ich habe keinen zugriff auf (?:echtzeit|aktuelle daten)${END}`,
  ],
  fr: [
    `en tant qu(?:e (?:grand )?modèle (?:de langage|linguistique)|'(?:ia|intelligence artificielle|assistant (?:ia|virtuel)))[^.!?\\n]{0,30} (?:je|j'ai)`,
    `je (?:ne )?suis (?:qu')?une? (?:modèle de langage|ia(?=[,.]| et)|intelligence artificielle)`,
    `désolée?,? (?:mais )?je ne (?:peux|suis) pas (?:en mesure de )?(?:vous |t')?(?:aider|répondre à cette|satisfaire|générer|rédiger|fournir|créer|donner suite)`,
    `je ne peux pas (?:répondre à|satisfaire|donner suite à) (?:cette|votre) (?:demande|requête)`,
    `(?:bien sûr|certainement|absolument|avec plaisir|d'accord) ?[!,.] voici ${GAP}(?:article|texte|version|brouillon|traduction)`,
    `voici (?:l'article|le texte|votre article|(?:la|une) version) (?:demandé|réécrit|révisé|reformulé|optimisé)e?`,
    `(?:souhaitez-vous|voulez-vous|veux-tu) que (?:je |j')${GAP}(?:ajoute|développe|adapte|raccourcisse|modifie|rédige|reformule)`,
    `ma dernière mise à jour (?:de[s ]{1,2}(?:mes )?connaissances|en)|mes données d'entraînement (?:s'arrêtent|ne)`,
    `je n'ai pas accès ${GAP}en temps réel`,
  ],
  es: [
    `como (?:un |una )?(?:modelo de (?:lenguaje|ia)|ia|inteligencia artificial|asistente de ia)[^.!?\\n]{0,35} no (?:puedo|tengo|dispongo|estoy)`,
    `soy (?:solo |sólo )?una? (?:modelo de lenguaje|ia(?=[,.]| y)|inteligencia artificial)`,
    `lo (?:siento|lamento),? (?:pero )?no puedo (?:ayudar|cumplir|generar|crear|escribir|proporcionar|redactar)${END}`,
    `no puedo (?:cumplir|ayudar${END}) con (?:es[at]a?|tu|su) (?:solicitud|petición)`,
    `(?:claro|claro que sí|por supuesto|desde luego|con gusto)[!,.] (?:aquí|a continuación) (?:tienes?|está|te|le) ${GAP}(?:artículo|texto|versión|borrador|traducción)`,
    `aquí (?:tienes?|está) (?:el artículo|el texto|(?:la|una) versión) (?:solicitad|reescrit|revisad|optimizad)[oa]`,
    `(?:quieres|te gustaría|deseas?) que (?:lo |te )?(?:amplíe|ajuste|añada|agregue|acorte|reescriba|adapte|redacte)`,
    `mi (?:última actualización de conocimientos?|fecha de corte)|hasta mi última actualización`,
    `no tengo acceso a ${GAP}en tiempo real`,
  ],
};

/** How a note to the writer begins, in square brackets: "[Insert company name]". */
export const INSTRUCTIONS = {
  en: [
    "insert|your|placeholder|todo|tbd|citation needed|source needed|(?:internal|affiliate) link|link to",
    "(?:add|enter|include|replace with) (?!to |key)[a-z]{1,20}|name of|image(?::| of| placeholder)",
    "[a-z ]{1,40} (?:goes here|placeholder)|(?:[a-z]{1,20} ){0,3}(?:name|link|url|text|image|cta|keyword) here",
  ],
  cs: ["vlož(?:te|it)?|dopl(?:ňte|nit|ň)|zadejte|uveďte|váš|vaše|název|jméno"],
  sk: ["vložiť|doplniť|zadajte|vaša|názov|meno"],
  ru: ["встав(?:ьте|ить)|укажите|указать|добав(?:ьте|ить)|введите|ваш[аеи]?|название|имя"],
  de: ["ihre?|deine?|platzhalter|name de[rs]|[^[\\]\\n]{0,60}(?:einfügen|einsetzen|eintragen|ergänzen)"],
  fr: ["ins[ée]re[rz]|ajoute[rz]|indique[rz]|votre|nom d(?:e|u|es)|à compléter"],
  es: ["insert(?:ar|a|e)|añad(?:ir|e)|agregar?|introduce|tu|su (?:nombre|empresa|ciudad|marca)|nombre del?"],
};

/** The name of a blank, by itself in brackets: "[City]". */
export const SLOTS = {
  en: [
    "(?:company|brand|product|business|city|author|client|customer|site|website|service|store|first|full)[ _]?name",
    "(?:(?:main|primary|target|focus)[ _])?keyword|target[ _]audience|phone[ _]number|(?:current[ _])?year",
    "company|brand|product|city|location|topic|industry|price|date|cta|x{2,4}",
  ],
  cs: ["klíčové slovo|město|firma|značka|datum|cena|rok"],
  sk: ["kľúčové slovo|mesto|dátum"],
  ru: ["ключевое слово|город|компания|бренд|дата|цена|год"],
  de: ["(?:firmen|unternehmens|produkt|marken|stadt)name|schlüsselwort|stadt|ort|preis|telefonnummer"],
  fr: ["mot[- ]clé|ville|entreprise|marque|prix"],
  es: ["palabra clave|ciudad|empresa|marca|precio|fecha"],
};
