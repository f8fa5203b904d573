BEGIN TRANSACTION;
CREATE TABLE listed (id INTEGER PRIMARY KEY, title TEXT, revision INTEGER);
INSERT INTO "listed" VALUES(2,'Res',2);
INSERT INTO "listed" VALUES(3,'Formula:T',3);
CREATE TABLE pages (id INTEGER PRIMARY KEY, namespace INTEGER, title TEXT, text TEXT,
                                      revision INTEGER, timestamp TEXT, redirect TEXT, model TEXT);
INSERT INTO "pages" VALUES(2,0,'Res','Haec sententia satis longa est ut pagina inter ceteras maneat neque ob brevitatem suam omittatur, ut spero. {{T}}',2,'2026-05-04T03:02:01Z',NULL,'wikitext');
INSERT INTO "pages" VALUES(3,10,'Formula:T','Finis.',3,'2026-05-04T03:02:01Z',NULL,'wikitext');
CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT);
INSERT INTO "state" VALUES('header','{"name": "Wikipedia", "database": "wiki", "language": "la", "main_page_url": "https://la.wikipedia.org/wiki/Pagina_prima", "case_sensitive": false, "namespaces": [[6, "Image"], [6, "Imago"], [7, "Disputatio Imaginis"], [7, "Image talk"], [-2, "Media"], [-1, "Specialis"], [0, ""], [1, "Disputatio"], [2, "Usor"], [3, "Disputatio Usoris"], [4, "Wikipedia"], [5, "Disputatio Wikipediae"], [6, "Fasciculus"], [7, "Disputatio Fasciculi"], [8, "MediaWiki"], [9, "Disputatio MediaWiki"], [10, "Formula"], [11, "Disputatio Formulae"], [12, "Auxilium"], [13, "Disputatio Auxilii"], [14, "Categoria"], [15, "Disputatio Categoriae"], [828, "Module"], [829, "Module talk"]]}');
INSERT INTO "state" VALUES('started','"2027-01-03"');
INSERT INTO "state" VALUES('resume','null');
INSERT INTO "state" VALUES('unlisted','null');
INSERT INTO "state" VALUES('fetched','"2027-01-03"');
COMMIT;
PRAGMA user_version = 1;
