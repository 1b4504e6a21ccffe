import static support.Show.*;

import java.beans.*;
import java.io.*;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.*;
import java.security.*;
import java.sql.DriverManager;
import java.sql.Timestamp;
import java.text.*;
import java.time.LocalDate;
import java.time.format.*;
import java.util.*;
import java.util.logging.*;
import java.util.prefs.Preferences;
import javax.crypto.*;
import javax.crypto.spec.*;
import javax.management.*;
import javax.naming.InitialContext;
import javax.naming.ldap.LdapName;
import javax.script.ScriptEngineManager;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.*;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.InputSource;
import sun.misc.Unsafe;
import sun.reflect.ReflectionFactory;

/** One use of each module beyond java.base. */
public class Modules {
    public interface CounterMBean {
        int getCount();
    }

    public static class Counter implements CounterMBean {
        private int count = 1;

        public int getCount() {
            return count;
        }

        public void setCount(int count) {
            this.count = count;
        }
    }

    private static final String XML = "<shop><item price='3'>thé</item><item price='4'>jam</item></shop>";
    private static final String XSLT = """
        <stylesheet version='1.0' xmlns='http://www.w3.org/1999/XSL/Transform'><output method='text'/>
        <template match='item'><value-of select='concat(., "=", @price * 2, ";")'/></template></stylesheet>""";

    public static void main(String[] args) {
        result("sql", () -> Timestamp.valueOf("2020-07-01 12:00:00.5").toInstant());
        result("no driver", () -> DriverManager.getConnection("jdbc:none:"));
        result("rows", () -> javax.sql.rowset.RowSetProvider.newFactory().createCachedRowSet().size());
        result("xml signatures", () -> javax.xml.crypto.dsig.XMLSignatureFactory.getInstance("DOM").getProvider());
        result("dynalink", () -> jdk.dynalink.beans.BeansLinker.getReadableInstancePropertyNames(Counter.class).contains("count"));
        result("xpath", () -> XPathFactory.newInstance().newXPath().evaluate("sum(//@price)",
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(XML)))));
        result("xslt", () -> {
            StringWriter out = new StringWriter();
            TransformerFactory.newInstance().newTransformer(new StreamSource(new StringReader(XSLT)))
                    .transform(new StreamSource(new StringReader(XML)), new StreamResult(out));
            return out;
        });
        result("logging", () -> {
            System.setProperty("java.util.logging.SimpleFormatter.format", "%2$s %4$s %5$s%n");
            FileHandler file = new FileHandler("shop.log");
            file.setFormatter(new SimpleFormatter());
            Logger logger = Logger.getLogger("shop");
            logger.setUseParentHandlers(false);
            logger.addHandler(file);
            logger.log(Level.WARNING, "{0} left", 3);
            file.close();
            return Files.readString(Path.of("shop.log"));
        });
        result("management", () -> {
            MBeanServer server = ManagementFactory.getPlatformMBeanServer();
            ObjectName name = server.registerMBean(new Counter(), new ObjectName("shop:type=Counter")).getObjectName();
            return server.getAttribute(name, "Count");
        });
        result("scripting", () -> new ScriptEngineManager().getEngineFactories());
        result("naming", () -> new LdapName("CN=Ada,O=Shop").getRdns());
        failureKind("no directory", () -> new InitialContext().lookup("shop"));
        result("preferences", () -> {
            System.setProperty("java.util.prefs.userRoot", Files.createDirectories(Path.of("p/.java/.userPrefs")).getName(0).toString());
            Preferences node = Preferences.userRoot().node("shop");
            node.putInt("size", 7);
            node.sync();
            return Files.readString(Path.of("p/.java/.userPrefs/shop/prefs.xml"));
        });
        result("beans", () -> {
            Counter counter = new Counter();
            Introspector.getBeanInfo(Counter.class, Object.class).getPropertyDescriptors()[0].getWriteMethod().invoke(counter, 5);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try (XMLEncoder encoder = new XMLEncoder(out)) {
                encoder.writeObject(counter);
            }
            return ((Counter) new XMLDecoder(new ByteArrayInputStream(out.toByteArray())).readObject()).count;
        });
        result("geometry", () -> new java.awt.Rectangle(4, 4).intersection(new java.awt.Rectangle(1, 2, 9, 9)) + " " + java.awt.Color.ORANGE.darker());
        result("image", () -> {
            var image = new java.awt.image.BufferedImage(2, 2, java.awt.image.BufferedImage.TYPE_INT_RGB);
            image.setRGB(1, 1, 0x336699);
            javax.imageio.ImageIO.write(image, "png", new File("dot.png"));
            return Integer.toHexString(javax.imageio.ImageIO.read(new File("dot.png")).getRGB(1, 1));
        });
        result("zipfs", () -> {
            try (var zip = FileSystems.newFileSystem(Path.of("a.zip"), Map.of("create", true))) {
                Files.writeString(zip.getPath("é.txt"), "inside");
            }
            try (var zip = FileSystems.newFileSystem(Path.of("a.zip"))) {
                return Files.readString(zip.getPath("é.txt"));
            }
        });
        for (String name : List.of("Shift_JIS", "ISO-2022-JP", "Big5", "IBM939"))
            result(name, () -> HexFormat.of().formatHex("日本a".getBytes(Charset.forName(name))));
        for (Locale locale : List.of(Locale.GERMANY, Locale.JAPAN, Locale.forLanguageTag("ar-EG")))
            result(locale.toString(), () -> NumberFormat.getCurrencyInstance(locale).format(1234.5) + " "
                    + DateTimeFormatter.ofLocalizedDate(FormatStyle.FULL).withLocale(locale).format(LocalDate.of(2020, 2, 29)));
        result("elliptic curves", () -> {
            KeyPair keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
            Signature signature = Signature.getInstance("SHA256withECDSA");
            signature.initSign(keys.getPrivate());
            byte[] signed = signature.sign();
            signature.initVerify(keys.getPublic());
            return signature.verify(signed);
        });
        result("cipher", () -> {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[32], "AES"), new GCMParameterSpec(128, new byte[12]));
            return HexFormat.of().formatHex(cipher.doFinal(new byte[3]));
        });
        result("unsupported", () -> {
            var field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            Unsafe unsafe = (Unsafe) field.get(null);
            Counter blank = (Counter) ReflectionFactory.getReflectionFactory()
                    .newConstructorForSerialization(Counter.class, Object.class.getConstructor()).newInstance();
            unsafe.getAndAddInt(blank, unsafe.objectFieldOffset(Counter.class.getDeclaredField("count")), 9);
            unsafe.invokeCleaner(java.nio.ByteBuffer.allocateDirect(8));
            return blank.count;
        });
    }
}
