# Words that only screens need, by language. Those that papers share are in ../labels/.
en:
  drawing: Drawing
  rule_typed: Type numbers as decimals, not as fractions. Unless a part says otherwise, round to 4 decimal places (below 0.001, to 3 significant digits).
  rule_blanks: The blanks are compared as text, so give no more digits than are asked for.
  rule_scaled: Multiply your answer by {n} before you type it.
  own_numbers: Use only what is given here. Other items on this question may have other values.
  context: for reference only
  check: Check
  reveal: Show the solution
  again: Another draw
  right: Right.
  partly: Partly right.
  wrong: Not right.
  empty: Give an answer first.
  unreadable: "This could not be read. Type it like 0.75, 3/4, sqrt(2)/2 or 2x^2 + 1."
  unreadable_list: "This could not be read, or has the wrong number of entries. Type it like (1, 2) or [1, 2; 3, 4]."
  symbols: "You can use: {names}"
  compare: Compare your answer with the solution.
  earned: "{x} of {y}"
  draw: Draw {x} of {y}
  practice: Practice
  all_questions: All questions
  next: Next question
  search: Search
  needs_script: Turn on JavaScript to try this question.
de:
  drawing: Zeichnung
  rule_typed: Geben Sie Zahlen als Dezimalzahlen ein, nicht als Brüche. Runden Sie, wenn nichts anderes angegeben ist, auf 4 Nachkommastellen (unter 0,001 auf 3 signifikante Stellen).
  rule_blanks: Die Lücken werden als Text verglichen; geben Sie nicht mehr Stellen an als verlangt.
  rule_scaled: Multiplizieren Sie Ihr Ergebnis vor der Eingabe mit {n}.
  own_numbers: Verwenden Sie nur die Angaben hier. Andere Teile dieser Aufgabe können andere Werte haben.
  context: nur zur Information
  check: Prüfen
  reveal: Lösung zeigen
  again: Neue Werte
  right: Richtig.
  partly: Teilweise richtig.
  wrong: Nicht richtig.
  empty: Geben Sie zuerst eine Antwort.
  unreadable: "Das war nicht lesbar. Schreiben Sie etwa 0,75 oder 3/4, sqrt(2)/2, 2x^2 + 1."
  unreadable_list: "Das war nicht lesbar oder hat die falsche Anzahl von Einträgen. Schreiben Sie etwa (1; 2) oder [1 2; 3 4]."
  symbols: "Verfügbar sind: {names}"
  compare: Vergleichen Sie Ihre Antwort mit der Lösung.
  earned: "{x} von {y}"
  draw: Variante {x} von {y}
  practice: Übungen
  all_questions: Alle Aufgaben
  next: Nächste Aufgabe
  search: Suchen
  needs_script: Schalten Sie JavaScript ein, um diese Aufgabe zu bearbeiten.
es:
  drawing: Dibujo
  rule_typed: Escriba los números como decimales, no como fracciones. Salvo que se indique otra cosa, redondee a 4 decimales (por debajo de 0,001, a 3 cifras significativas).
  rule_blanks: Los huecos se comparan como texto; no escriba más cifras de las que se piden.
  rule_scaled: Multiplique su respuesta por {n} antes de escribirla.
  own_numbers: Use solo los datos que aparecen aquí. Otros apartados de esta pregunta pueden tener otros valores.
  context: solo como referencia
  check: Comprobar
  reveal: Ver la solución
  again: Otros valores
  right: Correcto.
  partly: Parcialmente correcto.
  wrong: Incorrecto.
  empty: Responda primero.
  unreadable: "No se ha podido leer. Escriba, por ejemplo, 0,75 o 3/4, sqrt(2)/2, 2x^2 + 1."
  unreadable_list: "No se ha podido leer, o el número de elementos no es correcto. Escriba, por ejemplo, (1; 2) o [1 2; 3 4]."
  symbols: "Puede usar: {names}"
  compare: Compare su respuesta con la solución.
  earned: "{x} de {y}"
  draw: Variante {x} de {y}
  practice: Práctica
  all_questions: Todas las preguntas
  next: Pregunta siguiente
  search: Buscar
  needs_script: Active JavaScript para resolver esta pregunta.
fr:
  drawing: Dessin
  rule_typed: Saisissez les nombres sous forme décimale, sans fraction. Sauf indication contraire, arrondissez à 4 décimales (en dessous de 0,001, à 3 chiffres significatifs).
  rule_blanks: Les cases sont comparées comme du texte ; ne donnez pas plus de chiffres que demandé.
  rule_scaled: Multipliez votre réponse par {n} avant de la saisir.
  own_numbers: N'utilisez que les données indiquées ici. Les autres parties de cette question peuvent avoir d'autres valeurs.
  context: pour information
  check: Vérifier
  reveal: Voir la solution
  again: Autres valeurs
  right: Juste.
  partly: En partie juste.
  wrong: Faux.
  empty: Donnez d'abord une réponse.
  unreadable: "Saisie illisible. Écrivez par exemple 0,75 ou 3/4, sqrt(2)/2, 2x^2 + 1."
  unreadable_list: "Saisie illisible, ou nombre d'éléments incorrect. Écrivez par exemple (1 ; 2) ou [1 2 ; 3 4]."
  symbols: "Vous pouvez utiliser : {names}"
  compare: Comparez votre réponse à la solution.
  earned: "{x} sur {y}"
  draw: Variante {x} sur {y}
  practice: Entraînement
  all_questions: Toutes les questions
  next: Question suivante
  search: Rechercher
  needs_script: Activez JavaScript pour traiter cette question.
