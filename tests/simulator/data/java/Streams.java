import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.stream.*;

import static java.util.stream.Collectors.toList;

public class Streams {
    static class Person {
        final String name;
        final int age;
        Person(String name, int age) { this.name = name; this.age = age; }
        int getAge() { return age; }
    }

    public static void main(String[] args) {
        List<Person> people = Arrays.asList(new Person("Ann", 30), new Person("Bob", 25), new Person("Cleo", 30));
        System.out.println(people.stream().filter(p -> p.age > 26).map(p -> p.name).map(String::toUpperCase).collect(toList()));
        System.out.println(people.stream().sorted(Comparator.comparingInt(Person::getAge).reversed()).map(p -> p.name.length()).findFirst().get() + 1);
        Map<Integer, Long> byAge = people.stream().collect(Collectors.groupingBy(p -> p.age, Collectors.counting()));
        System.out.println(byAge + " " + people.stream().mapToInt(Person::getAge).average().getAsDouble());
        people.stream().collect(Collectors.toMap(p -> p.name, p -> p)).forEach((name, p) -> System.out.print(name.length() + p.age + " "));
        System.out.println(IntStream.rangeClosed(1, 5).mapToObj(i -> new byte[i]).mapToLong(bytes -> bytes.length).sum());
        System.out.println(Stream.iterate(1, i -> i * 2).skip(1).limit(4).map(Object::toString).collect(Collectors.joining(",", "[", "]")));
        System.out.println(Stream.of("a b", "b c").flatMap(line -> Arrays.stream(line.split(" "))).distinct().toArray(String[]::new).length);

        TreeMap<Integer, String> tree = new TreeMap<>();
        for (int i = 0; i < 40; i++) tree.put(i * 37 % 41, "v" + i);
        tree.keySet().removeIf(key -> key % 4 != 0);
        System.out.println(tree + " " + tree.firstKey() + " " + tree.ceilingKey(13) + " " + tree.floorKey(13) + " " + tree.get(8));
        PriorityQueue<Integer> queue = new PriorityQueue<>(Comparator.reverseOrder());
        for (int i : new int[] {3, 9, 1, 7, 5}) queue.offer(i);
        System.out.println(queue.poll() + " " + queue.poll() + " " + new TreeSet<>(Arrays.asList("b", "c", "a")));
        for (String[] parts : new String[][] {",a,,b,,".split(","), "abc".split(""), "a1b22c".split("\\d+", 2), "".split(",")})
            System.out.print(parts.length + Arrays.toString(parts));
        System.out.println("x=1, y=22".replaceAll("(\\w)=(\\d+)", "$2$1") + "a1".matches("[a-z]\\d"));

        System.out.println(new BigDecimal("1.10").multiply(BigDecimal.valueOf(3)).subtract(new BigDecimal(0.5)));
        System.out.println(new Error().getStackTrace()[0].getMethodName());

        ByteBuffer buffer = ByteBuffer.allocateDirect(16);
        buffer.putInt(-2).putLong(1L << 40).flip();
        System.out.println(buffer.getInt() + " " + buffer.getLong() + " " + buffer);
    }
}
